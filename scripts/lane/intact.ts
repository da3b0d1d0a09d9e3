import { checksumsIn, checksumsName, guardFile } from '../site/guard-files.ts';
import type { AsyncFiles } from './file-view.ts';

/** An altered engine may pass what it should stop. The lane then clears nothing, and the Node guard names the file. */
export async function isIntact(guardDir: string, files: AsyncFiles): Promise<boolean> {
  const matches = async ([hash, name]: [string, string]): Promise<boolean> => {
    const text = await files.read(guardFile(guardDir, name));
    const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text.replaceAll('\r\n', '\n')));
    return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, '0')).join('') === hash;
  };
  const listed = checksumsIn(await files.read(`${guardDir}/${checksumsName}`));
  return (await Promise.all(listed.map(matches))).every(Boolean);
}
