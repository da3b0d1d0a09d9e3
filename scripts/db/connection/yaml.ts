// A bundle of its own: only compose files and some manifests need it.
export { parse } from 'yaml';
