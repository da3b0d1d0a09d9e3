import picomatch from 'picomatch/posix';

export { expand as expandBraces } from 'brace-expansion';

/** A pattern in the config. It also covers everything inside a folder that it matches. */
export function matchesConfigGlob(path: string, pattern: string, ignoreCase: boolean): boolean {
  return picomatch([pattern, `${pattern}/**`], { dot: true, nocase: ignoreCase, nonegate: true })(path);
}

/** One segment of a shell glob, in which literal punctuation is escaped with a backslash. */
export function segmentMatcher(segment: string): (name: string) => boolean {
  const matches = picomatch(segment, { dot: true, nobrace: true, noextglob: true, nonegate: true, posix: true });
  return (name) => (name[0] !== '.' || /^\\?\./.test(segment)) && matches(name);
}
