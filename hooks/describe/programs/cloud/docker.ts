import { prints } from '../../../model/effects.ts';
import { every, listedIn } from '../../../model/holes.ts';
import {
  both,
  deletes,
  deletesAll,
  deploys,
  destroys,
  does,
  inspecting,
  printsSecret,
  publishes,
  queries,
  querying,
  readOwn,
  runs,
  savesTo,
  showsVersion,
  takesNames,
  when,
} from '../actions.ts';
import { isOn, readArgs } from '../args.ts';
import { kills, printsNames } from '../listings.ts';
import { settled } from '../program.ts';
import { runsOperands } from '../relays.ts';
import { type Action, deeper, type Subcommand, subcommands, type Table, tool } from '../tool.ts';
import { entersOnly, launches, toolFlags } from './containers.ts';
import { isOnThisMachine } from './requests.ts';
import { copiesOut } from './transfers.ts';

const isGivenEvery = ({ args }: Subcommand): boolean => args.flatMap(listedIn).includes('container');

/** A database that was started without a named volume goes with its container. */
function isNamedAsStore(container: string): boolean {
  const isStore = /postgres|mysql|mariadb|mongo|(?<![a-z])(?:pg|db|prod|production)(?![a-z])/i.test(container);
  return isStore && !/test|te?mp|scratch|e2e|(?<![a-z])ci(?![a-z])/i.test(container);
}

/** Read without the tool's flags, since here `-f` takes no value. A `replica` is made again from its description. */
function removes(type: 'container' | 'replica'): Action {
  return (command) => {
    const { values, operands } = readArgs(command.args, { volumes: '-v --volumes', all: '--all' });
    if (values('volumes').some(isOn)) return deletes('volume')(command);
    if (type === 'container' && operands.some(isNamedAsStore)) return deletes('database')(command);
    return (isGivenEvery(command) || values('all').length > 0 ? deletesAll : deletes)(type)(command);
  };
}

const stops: Action = (command) => (isGivenEvery(command) ? does(...kills(['']))(command) : []);

const listsContainers: Action = (command) => {
  const { has } = readArgs(command.args, { some: '-f= --filter= -l -n=', ids: '-q --quiet', format: '--format=' });
  if (!has('some')) return [prints(every('container'))];
  return has('ids') && !has('format') ? [printsNames] : [];
};

/** An image's name begins with its registry, if that is not Docker Hub. */
const pushes: Action = (command) => {
  const { has, values, operands } = readOwn(command, { tag: '-t= --tag=' });
  const isLocal = (has('tag') ? values('tag') : operands.slice(-1)).some(
    (image) => /^\w/.test(image) && isOnThisMachine(command, image),
  );
  return isLocal ? [] : publishes(command);
};

/** Whatever is not a read changes another machine, if the daemon is there. */
const onOtherDaemon: Action = (command) => {
  const daemon = readArgs(command.leading, { daemon: '-H= --host= -c= --context=' }).value('daemon');
  const address = daemon ?? command.variable('DOCKER_HOST') ?? command.variable('DOCKER_CONTEXT') ?? 'default';
  return /^(?:default|desktop|colima|orbstack|rootless|unix:|npipe:|tcp:\/\/(?:localhost|127))/.test(address)
    ? []
    : deploys(command);
};

const shared: Table = {
  'ps|ls|list|logs|images|port|version': querying('containers'),
  'top|stats|events': queries,
  'up|start|restart': onOtherDaemon,
  exec: both(entersOnly, launches('container')),
  cp: copiesOut,
  'build|create|buildx build,bake|image build': both(takesNames, when('--push', pushes)),
};

const loadsProject: Action = (command) => [settled(command.read({ project: '-f= --file=' }).values('project'))];

const withoutValues = '--services --volumes --profiles --images --networks --no-interpolate -q --quiet';

const composeVerbs: Table = {
  ...shared,
  run: launches('container'),
  'rm|remove|down': both(removes('replica'), onOtherDaemon),
  'stop|kill': onOtherDaemon,
  'push|publish': publishes,
  // The whole of it has the variables filled in, secrets too.
  'config|convert': both(savesTo('-o= --output='), when(withoutValues, inspecting('local', withoutValues))),
};

const compose = both(loadsProject, subcommands(composeVerbs, toolFlags));

const docker = tool(
  'docker podman nerdctl',
  {
    'ps|ls|list': both(querying('containers'), listsContainers),
    ...shared,
    '': showsVersion,
    container: deeper,
    compose,
    run: launches('throwaway'),
    'info|inspect|history|diff|search|system df,info,events|context show|manifest inspect|buildx ls,du': queries,
    'image,volume,network,service,stack,node,context,plugin,config,secret,pod ls,list,ps,logs,history,services':
      queries,
    'image,volume,network,service,node,context,plugin,config,pod inspect|buildx imagetools inspect': queries,
    'secret inspect': when('--showsecret', printsSecret, queries),
    'swarm join-token,unlock-key': printsSecret,
    'save|export|image save': savesTo('-o= --output='),
    'push|image,manifest push': pushes,
    'stack deploy,up|service create,update,scale,rollback': deploys,

    'stop|kill': both(stops, onOtherDaemon),
    'rm|remove': both(removes('container'), onOtherDaemon),
    'prune|pod rm,prune': deletes('replica'),
    'rmi|image rm,remove,prune': deletes('image'),
    'network rm,remove,prune': deletes('network'),
    'builder,buildx prune': deletes('cache'),
    'system prune': removes('replica'),
    'volume rm,remove,prune|system reset|machine rm,reset': deletes('volume'),
    'kube down': when('--force', deletes('volume')),
    'stack,service,secret,config rm,remove,down|swarm leave': destroys,

    'machine ssh': runsOperands('host'),
    unshare: runs(),
  },
  toolFlags,
);

export const dockerTools = [docker, tool('docker-compose podman-compose', { '': compose }, toolFlags)];
