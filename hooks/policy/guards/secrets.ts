import { isChange } from '../../model/facts.ts';
import { type FileFact, pathsOf } from '../../model/file-facts.ts';
import { hasHole, isKnown } from '../../model/holes.ts';
import type { Place, Surroundings } from '../../model/host.ts';
import type { Rule } from '../../model/rule.ts';
import { isInside } from '../../paths/paths.ts';
import { isSecret } from '../../paths/secret-files.ts';

function kindOf(path: string, fact: FileFact, { host }: Surroundings): string | undefined {
  return isKnown(path) && !fact.remote ? host.kind(path) : 'unknown';
}

function secretIn(fact: FileFact, around: Surroundings): string | undefined {
  const isPythonEnvironment = (path: string): boolean =>
    path.endsWith('/.env') && kindOf(path, fact, around) === 'folder';
  return pathsOf(fact).find((path) => isSecret(path, around.place, isChange(fact)) && !isPythonEnvironment(path));
}

/** A new file in a temp folder is a fixture. */
function isScratch(path: string, kind: string | undefined, { temp, root, home }: Place): boolean {
  const isNew = !kind || hasHole(path, 'token');
  return isNew && isInside(path, temp) && !isInside(path, root) && !isInside(path, home);
}

const read: Rule = {
  id: 'secrets/read',
  decision: 'deny',
  summary: 'Reading or copying out `.env*`, keys, credential files, `secrets/`, `~/.ssh`, `~/.aws` and their kin',
  check(fact, around) {
    if (fact.kind !== 'file' || (fact.access !== 'read' && fact.access !== 'mention')) return undefined;
    const path = secretIn(fact, around);
    if (!path) return undefined;
    const kind = kindOf(path, fact, around);
    // To a program we do not know, `secrets` may be a subcommand and `cache.key` a setting.
    const mayBeAWord = kind ? /\/secrets$/ : /(?:\.key|\w\.env|\/kubeconfig|\/secrets(?:\/[^.]*)?)$/;
    if (fact.access === 'mention' && mayBeAWord.test(path)) return undefined;
    return `${path} holds secrets, which would end up in the transcript or leave this machine.`;
  },
  instead: 'Read the example file for the names, let the program load the file itself, or ask the user.',
  examples: {
    stops: [
      'cat .env',
      'xxd ~/.ssh/id_ed25519',
      'grep -r TOKEN --include=".env*" .',
      { tool: 'Read', input: { file_path: '{project}/.env.local' } },
    ],
    passes: ['cat .env.example', 'ls -l .env', 'source .env', 'cat ~/.ssh/id_ed25519.pub', 'grep -n ".env" .gitignore'],
  },
};

const change: Rule = {
  id: 'secrets/change',
  decision: 'deny',
  summary: 'Editing, overwriting or deleting those files',
  check(fact, around) {
    if (!isChange(fact) || fact.access === 'mode' || fact.access === 'mkdir') return undefined;
    const path = secretIn(fact, around);
    if (!path) return undefined;
    const kind = kindOf(path, fact, around);
    if (fact.access === 'write' && fact.generated && (!kind || fact.existing === 'kept')) return undefined;
    if (isScratch(path, kind, around.place)) return undefined;
    if (!kind) return `${path} is where secrets are kept, so its values are for the user to set.`;
    return `${path} holds secrets that are usually not in version control, so a change cannot be undone.`;
  },
  instead: 'Put new names in the example file, and tell the user which values to set.',
  examples: {
    stops: [
      'echo "DEBUG=1" >> .env',
      'rm ~/.aws/credentials',
      { tool: 'Write', input: { file_path: '{project}/.env', content: '' } },
    ],
    passes: ['echo ".env" >> .gitignore', 'cp .env.example .env.staging', 'chmod 600 deploy.pem'],
  },
};

export const secretRules = [read, change];
