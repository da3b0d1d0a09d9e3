import { exec } from '../../../model/effects.ts';
import { type InspectFact, inspect, resource } from '../../../model/facts.ts';
import type { Remote } from '../../../model/origin.ts';
import { both, deletes, deploys, destroys, isGiven, isReal, printsSecret, readOwn, when } from '../actions.ts';
import { tailsOf } from '../args.ts';
import { printsNames } from '../listings.ts';
import { settled } from '../program.ts';
import { afterDashes, runsOperands } from '../relays.ts';
import { type Action, tool } from '../tool.ts';
import { ownConfigOnly, reading } from './kubeconfig.ts';
import { copiesOut } from './transfers.ts';

/** These change who is asking, whom, or about what. */
const steering = '-f= --filename= --as= --user= -s= --server= --grace-period= --timeout= --image= --token=';

const kubectlFlags = {
  inert: `-n= --namespace= --context= --kubeconfig= --cluster= -c= --container= -i -t -q --stdin --tty --quiet -A -o=
    --output= -l= --selector= --field-selector= --request-timeout= --no-headers --all-namespaces --insecure-skip-tls-verify`,
  other: `${steering} -k= --kustomize= --raw= --cache-dir= --profile= --profile-output= --output-directory= --log-file= --log-dir= -v= --v=`,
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

const reads = reading('remote', steering);

/** A table, or a path into what describes a secret and is not its value. */
const showsNoValue = (format: string): boolean =>
  /^(?:wide|name)$/.test(format) ||
  (/^(?:jsonpath|custom-columns)=.*\.metadata\.(?:name|creation|labels)/.test(format) &&
    !/\.data|annotations|[.{]\*|\.\./.test(format));

/** Secrets may be one kind in a list. */
function gets(subject: InspectFact['subject']): Action {
  return (command) => {
    const args = command.read({ format: '-o= --output= --template=', path: '--raw=' });
    const kinds = [...command.verb, ...args.operands];
    const isSecret = kinds.some((kind) => /(?:^|,)secrets?(?:[,./]|$)/i.test(kind));
    const path = args.value('path') ?? '';
    if (path.includes('/secrets') || (isSecret && !args.values('format').every(showsNoValue)))
      return printsSecret(command);
    const showsNames = /^(?:name|jsonpath=\{[^{}]*\.metadata\.name\})$/.test(args.value('format') ?? '');
    // These paths lead on into a pod or a node.
    if (/\/(?:proxy|exec|attach)\b/.test(path)) return [];
    return [...reading(subject, `${steering} --raw=`)(command), ...(showsNames ? [printsNames] : [])];
  };
}

export const kubectl = tool(
  'kubectl oc',
  {
    'get po,pod,pods,svc,service,services,ns,namespace,namespaces': gets('containers'),
    'get deploy,deployment,deployments,statefulset,statefulsets': gets('containers'),
    get: gets('remote'),
    logs: reading('remote', '-f --as='),
    'describe|top|events|explain|version|api-resources|api-versions|cluster-info|wait|status|projects': reads,
    'rollout status,history|auth can-i,whoami|config get-*,current-context|apply view-last-applied': reads,
    // A server-side dry run. Its answer hides the values of secrets.
    diff: reading('remote', '-f= --filename= -k= --kustomize='),
    'config view': when('--raw --flatten', printsSecret, reads),
    'create token|extract|view-secret': printsSecret,
    whoami: when('-t --show-token', printsSecret, reads),

    delete: both(loadsManifests, deletesObjects),
    'config delete-*,unset': deletes('setting'),
    apply: both(loadsManifests, when('--prune', destroys, deploys)),
    replace: both(loadsManifests, when('--force', destroys, deploys)),
    create: both(loadsManifests, deploys),
    'drain|adm drain': when('--delete-emptydir-data --delete-local-data', deletes('volume'), deletes('pod')),
    'adm prune': when('--confirm', destroys),
    'rollout restart,undo,pause,resume|set|scale|autoscale|patch|edit|expose|cordon|taint': deploys,

    exec: both(both(entersOnly, ownConfigOnly), runsInPod('container')),
    'debug|rsh': runsInPod('container'),
    'run|create job': runsInPod('throwaway'),
    cp: copiesOut,
  },
  kubectlFlags,
);
