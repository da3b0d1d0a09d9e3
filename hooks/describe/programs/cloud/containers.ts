import { type Effect, exec, files } from '../../../model/effects.ts';
import { resource } from '../../../model/facts.ts';
import type { Remote } from '../../../model/origin.ts';
import { absolute } from '../../../paths/locate.ts';
import { isInside } from '../../../paths/paths.ts';
import { readArgs } from '../args.ts';
import { type Command, fullyKnown, hasFlag, isDryRun, notARead, partlyKnown, phraseOf } from '../program.ts';

const containerFlags = {
  env: '-e= --env=',
  folder: '-w= --workdir=',
  inert: '-i -t -T -u= --user= --interactive --tty --no-TTY --no-tty --index=',
  volume: '-v= --volume= --mount=',
  entry: '--entrypoint=',
  other: `--env-file= --name= -p= --publish= --network= --net= --platform= -l= --label= -m= --memory= --cpus= -h= --hostname=
    --add-host= --restart= --gpus= --pull= --cap-add= --device= --shm-size= --link= --tmpfs= --volumes-from= --health-cmd=
    --ulimit= --security-opt= --cap-drop= --dns= --ipc= --pid= --userns= --expose= --group-add= --log-driver= --log-opt= --sysctl=
    --runtime= --network-alias= --health-interval= --health-timeout= --health-retries=`,
};

/** A container's root user can delete what the agent cannot, in a folder that is mounted from here. */
function removalsThrough(mount: string, words: string[], folder = '/'): Effect[] {
  const [source = '', target = ''] = mount.split(':');
  if (words[0] !== 'rm' || !/^[./]/.test(source) || !target) return [];
  const paths = readArgs(words.slice(1), {}).operands.map((path) => absolute(folder, path));
  const mounted = paths.filter((path) => isInside(path, target));
  return exec(['rimraf', ...mounted.map((path) => source + path.slice(target.length))]);
}

function inContainer(command: Command, action: string, words: string[], isService: boolean): Effect[] {
  const args = readArgs(words, containerFlags, { stopAtOperand: true });
  const remote: Remote = action === 'exec' || isService || args.has('volume') ? 'container' : 'throwaway';
  const env = args.values('env').map((pair) => (pair.includes('=') ? pair : `${pair}=${command.variable(pair) ?? ''}`));
  const isPlain = action === 'exec' && !args.has('other') && args.operands.length > 1;
  return [
    ...(isPlain ? args.unknown : [notARead(command)]),
    ...exec([...args.values('entry'), ...args.operands.slice(1)], { remote, env, cwd: args.value('folder') }),
    ...args.values('volume').flatMap((mount) => removalsThrough(mount, args.operands.slice(1), args.value('folder'))),
  ];
}

const docker = fullyKnown('docker podman nerdctl docker-compose podman-compose', (command) => {
  const spec = {
    inert: `-H= --host= -c= --context= -f= --file= -p= --project-name= --profile= --env-file= --project-directory= -l= --log-level=
      --progress= --ansi= --parallel=`,
    other: '--config= --tlscacert= --tlscert= --tlskey=',
  };
  const outer = readArgs(command.args, spec, { stopAtOperand: true });
  const isCompose = command.name.endsWith('compose') || outer.operands[0] === 'compose';
  const isGrouped = /^(?:compose|container)$/.test(outer.operands[0] ?? '');
  const inner = isGrouped ? readArgs(outer.operands.slice(1), spec, { stopAtOperand: true }) : outer;
  const [action = '', ...words] = inner.operands;
  const doubts = outer.has('other') || inner.has('other') ? [notARead(command)] : [...outer.unknown, ...inner.unknown];
  if (action === 'exec' || action === 'run') return [...doubts, ...inContainer(command, action, words, isCompose)];
  if (/^(?:ps|ls|logs|images|port|version)$/.test(action)) return doubts;
  if (action === 'cp')
    return [notARead(command), ...files('read', [words.find((word) => word[0] !== '-')?.replace(/^[\w.-]+:/, '')])];
  const rest = { ...command, args: words };
  const dropsVolumes =
    (action === 'volume' && /^(?:rm|remove|prune)$/.test(words[0] ?? '')) ||
    ((action === 'down' || (action === 'system' && words[0] === 'prune')) && hasFlag(rest, /^-\w*v|^--volumes/)) ||
    (action === 'system' && words[0] === 'reset');
  return dropsVolumes && !isDryRun(command) && !words.includes('--help')
    ? [notARead(command), resource('delete')]
    : [notARead(command)];
});

const kubectlFlags =
  '-n= --namespace= --context= --kubeconfig= --cluster= -c= --container= -i -t -q --stdin --tty --quiet -A -o= --output= -l= --selector= --field-selector= --request-timeout= --no-headers --all-namespaces';

const kubectl = fullyKnown('kubectl oc', (command) => {
  const args = readArgs(command.args, {
    inert: kubectlFlags,
    value: '-f= --filename= -k= --as= --user= -s= --server= --grace-period= --timeout= --image= -v= --v= --token=',
  });
  const [action, kind = ''] = args.operands;
  if (action === 'exec' || action === 'run') {
    const isPlain = action === 'exec' && args.dashes === 2 && !args.has('value');
    const words = args.operands.slice(args.dashes ?? 2);
    return [
      ...(isPlain ? args.unknown : [notARead(command)]),
      ...exec(words, { remote: action === 'exec' ? 'container' : 'throwaway' }),
    ];
  }
  if (action === 'get' && /^(?:po|pods?|svc|services?|ns|namespaces?|deploy\w*|statefulsets?)$/.test(kind))
    return args.unknown;
  if (action === 'cp') return [notARead(command), ...files('read', [kind.replace(/^[\w./-]+:/, '')])];
  // A pod or job that is deleted by name is routine: its controller makes another.
  const isRoutine = /^(?:po|pods?|jobs?)(?:\/|$)/.test(kind) && !hasFlag(command, /^--all|^-A$/);
  const deletes = action === 'delete' || (action === 'replace' && hasFlag(command, /^--force/));
  const destroys = deletes && !isRoutine && !isDryRun(command) && !hasFlag(command, /^(?:-h|--help)$/);
  return destroys ? [notARead(command), resource('delete')] : [notARead(command)];
});

const helm = partlyKnown('helm helmfile', (command) => {
  const destroys = /^(?:uninstall|un|delete|del|destroy)(?: |$)/.test(
    phraseOf(command, '-n --namespace --kube-context --kubeconfig -e -f'),
  );
  return destroys && !isDryRun(command) ? [resource('delete')] : [];
});

export const containerTools = [docker, kubectl, helm];
