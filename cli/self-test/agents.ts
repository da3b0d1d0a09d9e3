import { parseDocument } from 'yaml';
import { join } from '../../hooks/paths.ts';
import { nodeFiles } from '../../scripts/node-files.ts';
import { recordOf } from '../../scripts/settings.ts';

export interface AgentFile {
  path: string;
  text: string;
  /** Undefined if the file has no usable frontmatter, in which case Claude Code offers no such agent. */
  name: string | undefined;
  frontmatter: Record<string, unknown>;
}

/** The agents in a folder and its subfolders. */
export function readAgents(folder: string, depth = 3): AgentFile[] {
  return nodeFiles.list(folder).flatMap((entry) => {
    const path = join(folder, entry);
    if (nodeFiles.kind(path) === 'folder') return depth > 0 ? readAgents(path, depth - 1) : [];
    const text = entry.endsWith('.md') ? nodeFiles.read(path) : undefined;
    if (text === undefined) return [];
    const block = /^---[ \t]*\r?\n(.*?)\r?\n---/s.exec(text)?.[1] ?? '';
    // A description is often not valid YAML, which Claude Code forgives.
    const source = block.replace(/^description:.*(\r?\n(?![\w-]+:).*)*/m, '');
    const frontmatter = recordOf(parseDocument(source, { logLevel: 'silent' }).toJSON());
    return [{ path, text, frontmatter, name: typeof frontmatter.name === 'string' ? frontmatter.name : undefined }];
  });
}
