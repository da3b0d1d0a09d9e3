import type { SecretPlace } from '../../hooks/model/secrets.ts';
import { ancestors, isInside, resolve, withHome } from '../../hooks/paths/paths.ts';
import { isGeneratedIfIgnored } from '../../hooks/paths/replaceable.ts';
import { isDotenv, isExample, isSecret } from '../../hooks/paths/secret-files.ts';

export interface Listed {
  name: string;
  isFolder: boolean;
}

export interface Found {
  /** The secret files and their examples. */
  files: string[];
  /** Where another is likely to appear: the packages, and the folders that hold one already. */
  folders: string[];
}

const mostFolders = 400;
const levelsBelowRoot = 3;
const levelsBelowPackage = 2;

const manifest =
  /^(?:package\.json|pyproject\.toml|requirements\.txt|go\.mod|Cargo\.toml|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|mix\.exs|deno\.jsonc?|Dockerfile|(?:docker-)?compose\.ya?ml|.*\.csproj)$/;
const hiddenButSearched = /^\.(?:secrets|devcontainer|docker|vercel|envs?|config)$/;

/** Spares most names the full test. */
const mayBeWatched = /^[._]|env|secret|credential|account|key|^id_|\.pem$|kubeconfig/i;

export function watchedIn(folder: string, listing: Listed[], place: SecretPlace): string[] {
  const holdsSecrets = /\/\.?secrets(?:\/|$)/i.test(folder);
  return listing
    .filter(({ name, isFolder }) => !isFolder && (holdsSecrets || mayBeWatched.test(name)))
    .map(({ name }) => resolve(folder, name))
    .filter((path) => isExample(path) || isSecret(path, place));
}

/** Searches a project level by level. It yields folders and is given their listings, so that the mod can wait for them. */
export function* search(place: SecretPlace, cwd: string): Generator<string[], Found, Listed[][]> {
  const found: Found = { files: [], folders: [] };
  const towardsCwd = ancestors(cwd).filter((folder) => folder === cwd || isInside(folder, place.root));
  // Each folder has the number of levels that are still searched below it.
  let level = new Map([...towardsCwd.map((folder) => [folder, 1] as const), [place.root, levelsBelowRoot]]);
  const seen = new Set(level.keys());
  for (let isStart = true; level.size > 0; isStart = false) {
    const listings = yield [...level.keys()];
    const next = new Map<string, number>();
    for (const [index, [folder, levels]] of [...level].entries()) {
      const listing = listings[index] ?? [];
      const files = watchedIn(folder, listing, place);
      const isPackage = listing.some(({ name }) => manifest.test(name));
      found.files.push(...files);
      if (isStart || isPackage || files.length > 0) found.folders.push(folder);
      const left = Math.max(levels, isPackage ? levelsBelowPackage : 0);
      for (const { name, isFolder } of left > 0 ? listing : []) {
        if (!isFolder || (name[0] === '.' ? !hiddenButSearched.test(name) : isGeneratedIfIgnored(name))) continue;
        const path = resolve(folder, name);
        if (seen.has(path) || seen.size >= mostFolders) continue;
        seen.add(path);
        next.set(path, left - 1);
      }
    }
    level = next;
  }
  return found;
}

const mostMentions = 50;

/** In the syntax that JavaScript and awk share. It leaves out `process.env.NAME`. */
export const mentionHint = '(^|[^A-Za-z)])[.]env|[.]env($|[^.A-Za-z])';

/** The dotenv files that a command or its output names. They may be deeper than the search goes, or in another project. */
export function mentionedIn(text: string, cwd: string, place: SecretPlace): string[] {
  if (!new RegExp(mentionHint).test(text)) return [];
  const words = text.match(/(?<![\w./~@+-])[\w./~@+-]{4,300}/g)?.filter((word) => word.includes('.env')) ?? [];
  // grep puts a dash after the file's name on a line of context.
  const paths = [...new Set(words)].map((word) => resolve(cwd, withHome(word.replace(/-\d+-.*/, ''), place.home)));
  return paths.filter((path) => isDotenv(path) && isSecret(path, place)).slice(0, mostMentions);
}
