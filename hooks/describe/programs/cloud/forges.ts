import { files } from '../../../model/effects.ts';
import {
  deletes,
  deploys,
  destroys,
  inspecting,
  printsSecret,
  publishes,
  queries,
  savesTo,
  when,
  whenSet,
} from '../actions.ts';
import { logsIn } from '../relays.ts';
import { type Action, tool } from '../tool.ts';

const apiReads = inspecting('remote', '-X= --method= -H= --header= --paginate --slurp -i --include -t= --template=');

/** Without a method, a request is a GET unless it has a body. */
const api: Action = (command) => {
  const args = command.read({ method: '-X= --method=', field: '-f= -F= --field= --raw-field=', input: '--input=' });
  const fields = args.values('field');
  const method = args.value('method')?.toUpperCase() ?? (args.has('field') || args.has('input') ? 'POST' : 'GET');
  const forcesRef = fields.includes('force=true') && args.operands.some((path) => path.includes('/git/refs/'));
  const deletesByGraph = fields.some((field) => /^query=\s*mutation\b[^{]*\{\s*(?:\w+:\s*)?delete[A-Z]/.test(field));
  const sent = files('read', [...args.values('input'), ...fields.map((field) => /^[^=]*=@(.*)/s.exec(field)?.[1])]);
  if (method === 'DELETE' || forcesRef || deletesByGraph) return [...sent, ...destroys(command)];
  return method === 'GET' ? [...sent, ...apiReads(command)] : sent;
};

const forge = tool(
  'gh glab',
  {
    api,
    'alias delete|extension,extensions,ext remove,uninstall': deletes('setting'),
    'cache delete': deletes('cache'),
    '* delete,del,delete-asset,*-delete|secret,variable,var,securefile remove,rm|packages rm|token revoke,rm': destroys,
    'repo deploy-key,autolink delete|container-registry,cr * delete,del|opentofu,terraform,tf state delete': destroys,
    'repo sync': when('--force', destroys),

    'release create,upload': publishes,
    'repo,gist create': when('--public', publishes),
    'repo edit': whenSet('--visibility=', 'public', publishes),
    'pr,mr merge|workflow run|secret,variable set': deploys,
    'release download': savesTo('-O= --output='),
    'codespace,cs ssh': logsIn(),

    'auth token,git-credential': printsSecret,
    'auth status': when('-t --show-token', printsSecret, queries),
    'pr,mr,issue,run,ci,release,repo,workflow,label,cache,secret list,ls,view,status,diff,checks': queries,
    'run watch|ci trace|search *|status': queries,
  },
  { inert: '-R= --repo= --json= -q= --jq=', other: '-w --web --hostname=' },
);

export const forges = [forge];
