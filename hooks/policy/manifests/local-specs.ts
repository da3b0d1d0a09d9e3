const inWorkspace = /^workspace:/;
const nearbyFolder = /^(?:(?:file|link|portal):(?![/~]|\w:)|\.\.?(?:\/|$))/;
const archive = /\.(?:tgz|tar|gz)$/i;

/** Whether what a Node package manager is given, as `workspace:*` or `ui@file:../ui`, names the user's own sources. */
export function isLocalSpec(spec: string): boolean {
  const source = spec.replace(/^(?:@[\w.-]+\/)?\w[\w.-]*@/, '');
  return inWorkspace.test(source) || (nearbyFolder.test(source) && !archive.test(source));
}
