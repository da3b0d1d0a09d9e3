import { exec } from '../../../model/effects.ts';
import { inspect, resource } from '../../../model/facts.ts';
import type { Remote } from '../../../model/origin.ts';
import {
  both,
  deletes,
  deploys,
  destroys,
  inspecting,
  inspects,
  isGiven,
  isReal,
  printsSecret,
  publishes,
  queries,
  readOwn,
  when,
} from '../actions.ts';
import { tailsOf } from '../args.ts';
import { settled } from '../program.ts';
import { afterDashes, runsOperands } from '../relays.ts';
import { type Action, tool } from '../tool.ts';
import { grouped } from './groups.ts';
import { copiesOut } from './transfers.ts';

/** These change who is asking, whom, or about what. */
const steering =
  '-f= --filename= -k= --as= --user= -s= --server= --grace-period= --timeout= --image= -v= --v= --token=';

const kubectlFlags = {
  inert: `-n= --namespace= --context= --kubeconfig= --cluster= -c= --container= -i -t -q --stdin --tty --quiet -A -o=
    --output= -l= --selector= --field-selector= --request-timeout= --no-headers --all-namespaces`,
  other: `${steering} --kustomize= --raw= --cache-dir= --profile= --profile-output=`,
};

/** Only these are told apart: a custom resource may have any name. */
function typeOf(kind: string): string | undefined {
  if (/^(?:po|pods?)(?:\.|$)/i.test(kind)) return 'pod';
  return /^jobs?(?:\.|$)/i.test(kind) ? 'job' : undefined;
}

/** `delete KIND,KIND NAME…`, `delete KIND/NAME…`, or whatever a manifest holds. */
const deletesObjects: Action = (command) => {
  if (!isReal(command)) return [];
  const switches = '--all --force --now --wait --cascade --ignore-not-found';
  const args = readOwn(command, { manifest: '-f= --filename= -k= --kustomize= --raw=', switches });
  const firsts = tailsOf(command.args, { switches, ...command.flags }).flatMap((tail) => tail.slice(0, 1));
  const named = [...firsts, ...args.operands.filter((operand) => operand.includes('/'))];
  const types = named.flatMap((operand) => operand.replace(/\/.*/s, '').split(',')).map(typeOf);
  const all = isGiven(command, '--all -A --all-namespaces');
  const isUnlisted = args.has('manifest') || types.length === 0;
  return [...new Set(isUnlisted ? [undefined] : types)].map((type) => resource('delete', { type, all }));
};

/** The command follows `--` or, in the older form, the pod's name. */
function runsInPod(remote: Remote): Action {
  return (command) => {
    const words = afterDashes(command);
    return words.length > 0 ? exec(words, { remote }) : runsOperands(remote, '', 1)(command);
  };
}

/** With only the inert flags, `exec` adds nothing to what its command does. */
const entersOnly: Action = (command) => {
  const args = command.read({});
  return args.dashes === 1 && !args.has('other') ? [inspect('containers'), ...args.unknown] : [];
};

/** A manifest is sent to the cluster, and shown only if the output is asked for. */
const loadsManifests: Action = (command) => {
  const args = command.read({ manifest: '-f= --filename= -k= --kustomize=', shown: '-o= --output=' });
  return args.has('shown') ? [] : [settled(args.values('manifest'))];
};

/** Secrets may be one kind in a list, and every format but the table shows their values. */
const get: Action = (command) => {
  const args = command.read({ format: '-o= --output= --template=' });
  const showsValues = args.values('format').some((format) => format !== 'wide' && format !== 'name');
  const isSecret = args.operands.some((operand) => /(?:^|,)secrets?(?:[,./]|$)/i.test(operand));
  return (isSecret && showsValues ? printsSecret : queries)(command);
};

const kubectl = tool(
  'kubectl oc',
  {
    'get po,pod,pods,svc,service,services,ns,namespace,namespaces': inspecting('containers', steering),
    'get deploy,deployment,deployments,statefulset,statefulsets': inspecting('containers', steering),
    get,
    logs: inspecting(
      'remote',
      '-f --follow -p --previous --tail= --since= --since-time= --timestamps --all-containers',
    ),
    'describe|top|events|explain|version|api-resources|rollout status,history|auth can-i,whoami': queries,
    'config get-contexts,current-context': queries,
    'config view': when('--raw --flatten', printsSecret, queries),
    'create token|extract': printsSecret,
    whoami: when('-t --show-token', printsSecret, queries),

    delete: both(loadsManifests, deletesObjects),
    'config delete-*,unset': deletes('setting'),
    apply: both(loadsManifests, when('--prune', destroys, deploys)),
    replace: both(loadsManifests, when('--force', destroys, deploys)),
    create: loadsManifests,
    'drain|adm drain': when('--delete-emptydir-data --delete-local-data', deletes('volume'), deletes('pod')),
    'adm prune': when('--confirm', destroys),
    'rollout restart,undo|set image': deploys,

    exec: both(entersOnly, runsInPod('container')),
    'debug|rsh': runsInPod('container'),
    'run|create job': runsInPod('throwaway'),
    cp: copiesOut,
  },
  kubectlFlags,
);

const helm = tool(
  'helm helmfile',
  {
    'uninstall|un|delete|del|destroy': destroys,
    'install|upgrade|rollback|apply|sync': deploys,
    push: publishes,
    'repo remove,rm': deletes('setting'),
    'list|ls|history|hist|status': inspects,
    'get values,manifest,all': printsSecret,
  },
  { inert: '-n= --namespace= --kube-context= -A --all-namespaces -a --all', other: '--kubeconfig= -e= -f=' },
);

const operators = tool(
  'argocd flux kops velero',
  grouped({
    'delete|delete-resource|rm|uninstall': destroys,
    'app sync': when('--prune', destroys, deploys),
    'get|list|describe': inspects,
  }),
);

export const kubernetesTools = [kubectl, helm, operators];
