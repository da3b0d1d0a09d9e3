import { type Effect, exec, prints } from '../../../model/effects.ts';
import { inspect } from '../../../model/facts.ts';
import { computed, every, listedIn } from '../../../model/holes.ts';
import type { Remote } from '../../../model/origin.ts';
import { absolute } from '../../../paths/locate.ts';
import { isInside } from '../../../paths/paths.ts';
import {
  both,
  deletes,
  deletesAll,
  deploys,
  destroys,
  does,
  inspecting,
  isGiven,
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
import { type Args, isOn, readArgs, tailsOf } from '../args.ts';
import { kills } from '../listings.ts';
import { settled } from '../program.ts';
import { runsOperands } from '../relays.ts';
import { type Action, deeper, type Subcommand, subcommands, type Table, tool } from '../tool.ts';
import { isOnThisMachine } from './requests.ts';
import { copiesOut } from './transfers.ts';

const toolFlags = {
  inert: `-H= --host= -c= --context= -f= --file= -p= --project-name= --profile= --env-file= --project-directory= -l=
    --log-level= --progress= --ansi= --parallel=`,
  other: '--config= --tlscacert= --tlscert= --tlskey=',
};

/** Of the many flags that take a value, those that are missing here are read both ways. */
const launchFlags = {
  env: '-e= --env=',
  folder: '-w= --workdir=',
  inert: '-i -t -T -u= --user= --interactive --tty --no-TTY --no-tty --index=',
  volume: '-v= --volume= --mount=',
  entry: '--entrypoint=',
  other: `-d --detach --rm --init --privileged --read-only --no-deps --build --service-ports -P -q --name= --network=
    --env-file= --platform= -p= -l= -m= -h= -a= -c=`,
};

/** Images that are named after the program they start, as `hashicorp/terraform:1.9`. */
const startsItsTool = /(?:^|\/)(terraform|kubectl|helm|flyway|liquibase|migrate|dbmate|rclone|aws)(?:-cli)?(?:[:@]|$)/;

/** The two ends of `source:target` or `type=bind,source=…,target=…`. */
function endsOf(mount: string): (string | undefined)[] {
  if (!mount.includes('=')) return mount.split(':');
  return [/\b(?:source|src)=([^,]*)/, /\b(?:target|destination|dst)=([^,]*)/].map((end) => end.exec(mount)?.[1]);
}

/** A container's root user can delete what the agent cannot, in a folder that is mounted from here. */
function removalsThrough(mount: string, words: string[], folder = '/'): Effect[] {
  const [source = '', target = ''] = endsOf(mount);
  if (words[0] !== 'rm' || !/^[./]/.test(source) || !target) return [];
  const paths = readArgs(words.slice(1), {}).operands.map((path) => absolute(folder, path));
  const mounted = paths.filter((path) => isInside(path, target));
  return exec(['rimraf', ...mounted.map((path) => source + path.slice(target.length))]);
}

function inContainer(
  command: Subcommand,
  args: Args<keyof typeof launchFlags>,
  words: string[],
  where: Remote,
): Effect[] {
  const remote = args.has('volume') ? 'container' : where;
  const env = args.values('env').map((pair) => (pair.includes('=') ? pair : `${pair}=${command.variable(pair) ?? ''}`));
  const cwd = args.value('folder');
  return [
    ...exec(words, { remote, env, cwd }),
    ...args.values('volume').flatMap((mount) => removalsThrough(mount, words, cwd)),
  ];
}

/** Flags, then an image, a container or a service, then the command. */
function launches(where: Remote): Action {
  return (command) => [
    settled(command.args),
    ...tailsOf(command.args, launchFlags).flatMap((tail) => {
      const args = readArgs(command.args.slice(0, command.args.length - tail.length), launchFlags);
      const [image = '', ...words] = tail;
      const entry = args.value('entry') ?? (where === 'throwaway' ? startsItsTool.exec(image)?.[1] : undefined);
      return inContainer(command, args, [...(entry?.match(/\S+/g) ?? []), ...words], where);
    }),
  ];
}

/** With only these flags, `exec` adds nothing to what its command does. */
const entersOnly: Action = (command) => {
  const args = readArgs(command.args, launchFlags, { stopAtOperand: true });
  const before = readArgs(command.leading, toolFlags);
  const isPlain = !args.has('other') && !before.has('other') && args.operands.length > 1;
  return isPlain ? [inspect('containers'), ...before.unknown, ...args.unknown] : [];
};

const isGivenEvery = ({ args }: Subcommand): boolean => args.flatMap(listedIn).includes('container');

/** Read without the tool's flags, since here `-f` takes no value. A `replica` is made again from its description. */
function removes(type: 'container' | 'replica'): Action {
  return (command) => {
    const { values } = readArgs(command.args, { volumes: '-v --volumes', all: '--all' });
    if (values('volumes').some(isOn)) return deletes('volume')(command);
    return (isGivenEvery(command) || values('all').length > 0 ? deletesAll : deletes)(type)(command);
  };
}

const stops: Action = (command) => (isGivenEvery(command) ? does(...kills(['']))(command) : []);

const listsContainers: Action = (command) => [
  prints(isGiven(command, '-f= --filter= -l -n=') ? computed : every('container')),
];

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
