import { files } from '../../../model/effects.ts';
import {
  both,
  deletes,
  deploys,
  destroys,
  inspecting,
  inspects,
  isReal,
  merges,
  other,
  printsSecret,
  printsValue,
  publishes,
  queries,
  querying,
  savesTo,
  setsVariable,
  showsVersion,
  when,
  whenSet,
} from '../actions.ts';
import { printsNames } from '../listings.ts';
import { logsIn } from '../relays.ts';
import { type Action, tool } from '../tool.ts';
import { bodyOf, describeRequest, onlyQueries } from './requests.ts';

const apiFlags = { method: '-X= --method=', field: '-f= -F= --field= --raw-field=', input: '--input=' };
const apiReads = inspecting(
  'remote',
  `${apiFlags.method} ${apiFlags.field} -H= --header= --paginate --slurp -i --include -t= --template= -p= --preview=
    --cache= --silent --output= --hostname=`,
);

/** Without a method, a request is a GET unless it has a body. GraphQL sends its queries as a POST too. */
const api: Action = (command) => {
  const args = command.read({ ...apiFlags, header: '-H= --header=' });
  const [fields, inputs] = [args.values('field'), args.values('input')];
  const method = args.value('method')?.toUpperCase() ?? (fields.length + inputs.length > 0 ? 'POST' : 'GET');
  const queries = fields.filter((field) => field.startsWith('query=')).map((field) => bodyOf(command, field.slice(6)));
  const bodies = [...queries, ...fields, ...inputs.map((path) => bodyOf(command, `@${path}`))];
  const urls = args.operands.map((path) => `https://forge/${path}`);
  const forcesRef = fields.includes('force=true') && urls.some((url) => url.includes('/git/refs/'));
  const isGraph = args.operands.some((path) => /\bgraphql$/.test(path));
  const isQuery =
    args.operands.join() === 'graphql' && inputs.length === 0 && queries.length > 0 && queries.every(onlyQueries);
  const isRead = isGraph ? isQuery : method === 'GET' || method === 'HEAD';
  return [
    ...files('read', [...inputs, ...fields.map((field) => /^[^=]*=@(.*)/s.exec(field)?.[1])]),
    ...(isReal(command) ? describeRequest(command, { method, urls, bodies }) : []),
    ...(forcesRef ? destroys(command) : []),
    ...(isRead && !args.values('header').some((header) => /method/i.test(header)) ? apiReads(command) : []),
  ];
};

/** A filter may pick out an id, a repository or a branch. A title or a body can hold anything. */
const printsName: Action = (command) => {
  const filter = command.read({ filter: '-q= --jq=' }).value('filter') ?? '';
  const isName = /^[\w.[\]| ]*\.(?:number|id|databaseId|nameWithOwner|login|sha|url|\w+Oid|headSha|\w+RefName)$/.test(
    filter,
  );
  return isName ? [printsNames] : [];
};

const reads = both(queries, printsName);

const forge = tool(
  'gh glab',
  {
    '': showsVersion,
    api: both(api, printsName),
    'alias delete|extension,extensions,ext remove,uninstall': deletes('setting'),
    'cache delete': deletes('cache'),
    '* delete,del,delete-asset,*-delete|secret,variable,var,securefile remove,rm|packages rm|token revoke,rm': destroys,
    'repo deploy-key,autolink delete|container-registry,cr * delete,del|opentofu,terraform,tf state delete': destroys,
    'repo sync': when('--force', destroys),

    'release create,new': when('-d --draft', other, publishes),
    'release edit': whenSet('--draft', 'false', publishes),
    'repo create,new': when('--public', publishes),
    'gist create,new': when('-p --public', publishes),
    'repo edit': whenSet('--visibility=', 'public', publishes),
    'pr,mr merge,accept': when('--disable-auto', other, merges),
    'secret,variable,var set,update': setsVariable,
    'workflow run|release upload': deploys,
    'release download': savesTo('-O= --output='),
    'codespace,cs ssh': logsIn(),

    'auth token,git-credential|variable,var export|token create,rotate': printsSecret,
    'auth status': when('-t --show-token', printsSecret, queries),
    'config get': printsValue(queries, '-h= --host='),
    // GitLab keeps its secrets among the variables.
    'variable,var get,list,ls': (command) => (command.name === 'gh' ? queries : printsValue())(command),

    'run list,ls': both(querying('remote', '-w='), printsName),
    'pr,mr,issue,run,release,repo,workflow,discussion,gist,ruleset,rs,project,incident view,list,ls': reads,
    'label,cache,secret,org,alias,extension,milestone,schedule,ssh-key,gpg-key list,ls|project *-list': queries,
    'pr,mr,issue status,diff,checks,approvers,issues|run watch|ruleset,rs check|search *|status|version': reads,
    'repo autolink,deploy-key,gitignore,license list,view|repo read-dir,contributors,search|help': queries,
    'mr note list': inspects,
    // `ci view` and `ci status --live` offer to retry and cancel jobs.
    'ci,pipe,pipeline list,ls,get,trace,lint': queries,
    'ci,pipe,pipeline status': when('-l --live', other, queries),
  },
  { inert: '-R= --repo= --json= -q= --jq=', other: '-w --web --hostname=' },
);

export const forges = [forge];
