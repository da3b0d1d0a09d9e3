// A bundle of its own: only a project's compose file needs it.
export { parse } from 'yaml';
