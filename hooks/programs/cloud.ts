import { infra } from '../facts.ts';
import { type Command, type Program, script } from './program.ts';
import { hasFlag, isDryRun, mentions, partlyKnown, phraseOf } from './unrecognised.ts';

/** A tool whose subcommands say whether it destroys something. */
function cloudTool(
  names: string,
  valueFlags: string,
  destroys: (phrase: string, command: Command) => boolean,
): Program {
  return partlyKnown(names, (command) => {
    const phrase = phraseOf(command, valueFlags);
    const isReal = !isDryRun(command) && !/(?:^| )help$|^help /.test(phrase);
    const remote = command.args.find(
      (_, index) => /^(?:--command|-C)$/.test(command.args[index - 1] ?? '') && / ssh |^ssh /.test(`${phrase} `),
    );
    return [
      ...mentions(command.args.map((arg) => arg.replace(/^fileb?:\/\//, ''))),
      ...(isReal && destroys(phrase, command) ? [infra('destroy')] : []),
      ...(remote ? [script(remote, { remote: 'host' })] : []),
    ];
  });
}

const terraform = partlyKnown('terraform tofu terragrunt cdktf', (command) => {
  const phrase = command.args.filter((arg) => arg[0] !== '-' && !/^run(?:-all)?$/.test(arg)).join(' ');
  const applies = /^(?:apply|deploy)\b/.test(phrase);
  if (hasFlag(command, /^-help$/)) return [];
  if (/^(?:destroy|state rm|workspace delete)\b/.test(phrase) || (applies && hasFlag(command, /^--?destroy/)))
    return [infra('destroy')];
  return applies && hasFlag(command, /^--?auto-approve/) ? [infra('auto-apply')] : [];
});

const pulumi = partlyKnown('pulumi', (command) => {
  const phrase = phraseOf(command, '-s --stack -C --cwd');
  if (isDryRun(command)) return [];
  if (/^(?:destroy|down|dn|stack rm|state delete)\b/.test(phrase)) return [infra('destroy')];
  return /^up\b/.test(phrase) && hasFlag(command, /^(?:-y|--yes|-f|--skip-preview)$/) ? [infra('auto-apply')] : [];
});

const aws = cloudTool(
  'aws',
  '--profile --region --output --endpoint-url --query --exclude --include',
  (phrase, command) => {
    if (/^s3 (?:rb|rm) /.test(phrase)) return phrase.startsWith('s3 rb') || hasFlag(command, /^--recursive/);
    if (phrase.startsWith('s3 sync ')) return hasFlag(command, /^--delete/) && /s3:\/\/\S*$/.test(phrase);
    return /^\S+ (?:batch-)?(?:delete|terminate|purge|destroy|schedule-key-deletion)(?!-(?:message|tags|item|object|change-set)(?: |$))/.test(
      phrase,
    );
  },
);

/** These nest groups before the verb, and what follows the verb is a name. */
const nested = cloudTool(
  'gcloud az doctl eksctl gsutil bq hcloud',
  '--project --account --zone --region --format --filter --subscription -g --resource-group -n --name --query -o',
  (phrase, command) => {
    const verb =
      /(?:^| )(delete\S*|destroy|purge|rb|rm|rsync|list|ls|describe|show|read|create|get\S*|update|add|set|cp|deploy|query|ssh)(?= |$)/.exec(
        phrase,
      )?.[1] ?? '';
    if (/^(?:config|auth|extension|components)\b/.test(phrase)) return false;
    if (verb === 'rsync') return hasFlag(command, /^-\w*d|^--delete/) && !hasFlag(command, /^-\w*n/);
    return (
      /^(?:delete|destroy|purge|rb)/.test(verb) ||
      (verb === 'rm' && (command.name === 'bq' || phrase.includes('*') || hasFlag(command, /^-\w*[rR]|^--recursive/)))
    );
  },
);

const gh = cloudTool('gh glab', '-R --repo -X --method -H -f -F -t -b --title --body --jq -q', (phrase, command) => {
  const deletes = /(?:^| )(?:-X|--method)[ =]?DELETE(?: |$)/i.test(command.args.join(' '));
  return phrase.startsWith('api ')
    ? deletes
    : /^(?:repo|release|secret|variable|project|issue|gist) (?:delete|remove)(?: |$)/.test(phrase);
});

const platforms = cloudTool(
  'cdk aws-cdk sam serverless sls sst fly flyctl heroku vercel netlify railway firebase amplify vagrant kind minikube',
  '-a --app --profile --stage -s -c --context',
  (phrase) => /^(?:\w+[ :]){0,2}(?:destroy|delete)(?: |$)|^(?:remove|rm|pg:reset)(?: |$)/.test(phrase),
);

export const cloudTools = [terraform, pulumi, aws, nested, gh, platforms];
