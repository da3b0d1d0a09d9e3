import { repositoryOf } from '../../hooks/paths/repository.ts';
import { nodeFiles } from '../site/node-files.ts';
import { gitAt, statusOf } from './git.ts';
import { childOf, parentOf } from './names.ts';
import type { Given } from './save.ts';

/** The versions of these files that are in git's index alone: neither committed, nor what is on the disk. */
export function stagedVersions(paths: string[], deadline: number): Given[] {
  const wanted = new Set(paths);
  const roots = new Set([...new Set(paths.map(parentOf))].flatMap((each) => repositoryOf(each, nodeFiles)?.root ?? []));
  return [...roots].flatMap((root) => {
    const git = gitAt(root, deadline);
    const differences = (git && statusOf(git, [])) ?? [];
    return differences
      .filter(({ path, staged, unstaged }) => wanted.has(path) && 'AM'.includes(staged) && 'MDT'.includes(unstaged))
      .flatMap(({ path }) => {
        const name = path.slice(childOf(root, '').length);
        const [mode = '', object = ''] = git?.ask(['ls-files', '--stage', '--', `:(literal)${name}`])?.split(' ') ?? [];
        const text = mode.startsWith('100') ? git?.ask(['cat-file', 'blob', object]) : undefined;
        return text === undefined
          ? []
          : { path, mode: Number.parseInt(mode, 8) & 0o777, bytes: Buffer.from(text, 'latin1') };
      });
  });
}
