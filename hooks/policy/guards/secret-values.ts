import type { Context } from '../../config/schema.ts';
import type { Call } from '../../model/call.ts';
import { type Fact, isChange } from '../../model/facts.ts';
import { type FileWrite, pathsOf } from '../../model/file-facts.ts';
import { computed, isKnown, splitAtHoles, variableOf } from '../../model/holes.ts';
import type { Rule } from '../../model/rule.ts';
import { placeholdersIn } from '../../model/secrets.ts';
import { isInside } from '../../paths/paths.ts';
import { isFixture, isSecret } from '../../paths/secret-files.ts';

// The rules about a secret's value, wherever it goes.

const isWrite = (fact: Fact): fact is FileWrite => fact.kind === 'file' && fact.access === 'write';

/** The text in a tool's input, apart from what an edit takes out. */
function textIn(value: unknown): string {
  if (typeof value !== 'object' || !value) return typeof value === 'string' ? value : '';
  const typed = Object.entries(value).filter(([key]) => !/^old|^description$/.test(key));
  return typed.map(([, each]) => textIn(each)).join('\n');
}

/** What `find` turns up more often after the write than before it. Undefined if the new text cannot be told. */
function gained(fact: FileWrite, { host }: Context, find: (text: string) => string[]): string[] | undefined {
  const before = isKnown(fact.path) && !fact.remote ? host.read(fact.path) : undefined;
  const after = fact.content?.(before);
  if (after === undefined) return undefined;
  const had = find(before ?? '');
  return find(after).filter((item) => !(had.includes(item) && had.splice(had.indexOf(item), 1)));
}

const mayStoreText = (fact: Fact): boolean =>
  fact.kind === 'sql' ? fact.effect !== 'read' : isChange(fact) || fact.kind === 'unknown' || fact.kind === 'resource';

const placeholder: Rule<Context> = {
  id: 'secrets/placeholder',
  decision: 'deny',
  summary: 'Writing or running a `[hidden: NAME]` placeholder, which would take the place of the real value',
  check(fact, around, _, call) {
    if (!mayStoreText(fact) || fact.scripted) return undefined;
    const typed = placeholdersIn(textIn(call?.input));
    const [first] = (typed.length > 0 && isWrite(fact) && gained(fact, around, placeholdersIn)) || typed;
    return (
      first && `${first} only stands for a value that you were not shown. Used as it is, it would replace the real one.`
    );
  },
  instead: 'Edit only the lines around it, or refer to the variable by its name.',
  examples: {
    stops: [
      { tool: 'Write', input: { file_path: '{project}/compose.yml', content: 'token: [hidden: API_TOKEN]\n' } },
      `sed -i 's/^token:.*/token: [hidden: API_TOKEN]/' compose.yml`,
    ],
    passes: ['grep -F "[hidden: API_TOKEN]" out.log', 'echo "opts = [hidden: true]" > view.exs'],
  },
};

/** What a write puts into its file, as far as the call shows it. */
function writtenText(fact: FileWrite, { host }: Context, call: Call | undefined): string {
  if (fact.added) return fact.added();
  if (!fact.command) return textIn(call?.input);
  // As for `sed -i`. To a program that makes a new file, such as curl, a secret in its words is a login.
  const isEdit = isKnown(fact.path) && host.kind(fact.path) === 'file';
  return isEdit ? (fact.command?.words.filter(isKnown).join(' ') ?? '') : '';
}

const copy: Rule<Context> = {
  id: 'secrets/copy',
  decision: 'deny',
  summary: "Writing a known secret's value into a file that is not a secret file",
  check(fact, around, _, call) {
    if (!isWrite(fact) || fact.generated || fact.scripted) return undefined;
    if (pathsOf(fact).some((path) => isSecret(path, around.place))) return undefined;
    const text = writtenText(fact, around, call);
    if (text === '' || text === computed) return undefined;
    const isInProject = isInside(fact.path, around.place.root) && !fact.remote;
    const variables = isInProject ? splitAtHoles(text).flatMap((part) => variableOf(part) ?? []) : [];
    const secrets = around.host.parts.secrets();
    const typed = secrets.sourcesIn(text, variables, around);
    const find = (whole: string): string[] => secrets.sourcesIn(whole, [], around);
    const [source] = (typed.length > 0 && gained(fact, around, find)) || typed;
    return source && `This puts the value of ${source} into ${fact.path}, from where it could be committed or shared.`;
  },
  instead: 'Have the file refer to the variable by its name.',
  examples: {
    files: { '.env': 'API_TOKEN=q7Zk2Lw9Xv4Tb8Rm\n' },
    stops: [
      'source .env && echo "token: $API_TOKEN" > config.yml',
      { tool: 'Write', input: { file_path: '{project}/notes.md', content: 'Send q7Zk2Lw9Xv4Tb8Rm.\n' } },
    ],
    passes: [`echo 'token: $API_TOKEN' > config.yml`],
  },
};

const literal: Rule<Context> = {
  id: 'secrets/literal',
  decision: 'ask',
  summary: 'Writing a key or token into a file that git would take, other than a test',
  check(fact, around, _, call) {
    const { place, host } = around;
    if (!isWrite(fact) || fact.generated || fact.scripted || fact.remote || !isInside(fact.path, place.root))
      return undefined;
    const text = writtenText(fact, around, call);
    if (text === '' || isFixture(fact.path, place) || isSecret(fact.path, place)) return undefined;
    const secrets = host.parts.secrets();
    const find = (whole: string): string[] => secrets.literalsIn(whole, around);
    const typed = find(text);
    const [source] = (typed.length > 0 && gained(fact, around, find)) || typed;
    if (!source || (isKnown(fact.path) && secrets.isIgnored(fact.path))) return undefined;
    return `This puts what looks like a real credential (${source}) into ${fact.path}, from where it could be committed.`;
  },
  instead: 'Have the file refer to a variable, or use a value that is plainly made up.',
  examples: {
    stops: ['echo "Authorization: Bearer h3Xq9Lw2Vz7Kb4Rn8Tc5Mj6D" >> README.md'],
    passes: [`echo 'Authorization: Bearer $API_TOKEN' >> README.md`, 'echo API_KEY=your-key-goes-here >> README.md'],
  },
};

const print: Rule = {
  id: 'secrets/print',
  decision: 'ask',
  summary: 'Printing a stored credential to the model, as `gh auth token` does',
  check: (fact) =>
    fact.kind === 'credential' && !fact.captured
      ? 'This prints a stored credential into the conversation, and hookrail cannot know its value to hide it.'
      : undefined,
  instead: 'Hand it straight to the program that needs it, with `$( )` or a pipe.',
  examples: {
    stops: ['gh auth token', 'heroku config | grep AWS', 'echo "$(gcloud auth print-access-token)"'],
    passes: ['GH_TOKEN=$(gh auth token) npm run release', 'gh auth token | docker login ghcr.io --password-stdin'],
  },
};

export const valueRules = [placeholder, copy, literal, print];
