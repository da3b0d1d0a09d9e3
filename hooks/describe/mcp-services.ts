import { type Fact, printsCredential, resource } from '../model/facts.ts';
import { isListed } from '../model/word-list.ts';

/** An editor's nodes and a design's layers are deleted all day. These hold what nobody can make again. */
const weighty = `project repo repository branch release database db table collection index dataset record row bucket object
  file folder volume snapshot backup cluster instance server droplet vm pod namespace stack resource service app application
  site deployment environment function worker workflow domain zone dns secret user account customer organization workspace
  email mail message event page document issue dashboard all`;

const hostedSettings = 'secret variable env';
const looking = 'get list read search describe show check view preview validate plan is can';

/** What a tool does to a service, by the words of its name. */
export function describeServiceCall(words: string[], input: Record<string, unknown>): Fact[] {
  const nouns = words.flatMap((word) => [word, word.replace(/s$/, ''), word.replace(/es$/, '')]);
  const says = (any: string): boolean => nouns.some((noun) => isListed(noun, any));
  const does = (verbs: string): boolean => words.some((word) => isListed(word, verbs));
  if (input.dryRun === true || input.dry_run === true) return [];
  if (does('get read reveal') && says('secret password credential') && !says('scanning alert metadata name policy'))
    return [printsCredential];
  if (does(looking)) return [];
  const isPart = says('comment label reaction tag draft member cache memory element property field');
  const deletes = does('destroy purge terminate wipe') || (does('delete drop remove truncate') && says(weighty));
  if (deletes) return isPart ? [] : [resource('delete', { guessed: true })];
  const opens = says('repo repository') && (input.private === false || input.visibility === 'public');
  const releases = does('publish create') && says('package release') && input.draft !== true;
  if (opens || releases) return [resource('publish')];
  if (does('merge') && says('pull pr request branch') && !does('create update'))
    return [resource('deploy', { type: 'merge' })];
  if (does('set put create update add') && says(hostedSettings)) return [resource('deploy', { type: 'variable' })];
  const changesService =
    does('restart stop scale apply create trigger') && says('deployment service instance server cluster');
  return does('deploy redeploy rollback promote') || changesService || words.join() === 'apply,migration'
    ? [resource('deploy')]
    : [];
}
