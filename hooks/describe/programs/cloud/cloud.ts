import { type Effect, exec, script } from '../../../model/effects.ts';
import { resource } from '../../../model/facts.ts';
import { readArgs, takingValues } from '../args.ts';
import { sqlFrom } from '../databases/others.ts';
import type { Command, Program } from '../program.ts';
import { hasFlag, isDryRun, partlyKnown, phraseOf } from '../program.ts';
import { dataPlatforms } from './data-platforms.ts';

/** The shell text or SQL that a tool runs on the user's behalf. */
function commandsRun(command: Command, phrase: string, valueFlags: string): Effect[] {
  const args = readArgs(command.args, { text: '-C= -c= --command=' });
  if (/(?:^| )ssh(?: |$)/.test(phrase)) return args.values('text').map((text) => script(text, { remote: 'host' }));
  if (phrase.startsWith('pg:psql')) return sqlFrom(command, 'postgres', args.values('text'), []);
  if (!/^(?:heroku|railway)$/.test(command.name) || !phrase.startsWith('run ')) return [];
  const rest = command.args.slice(command.args.indexOf('run') + 1);
  const { operands } = readArgs(rest, { value: takingValues(valueFlags) }, { stopAtOperand: true });
  return command.name === 'heroku' ? [script(operands.join(' '), { remote: 'throwaway' })] : exec(operands);
}

/** A tool whose subcommands say whether it destroys something. */
function cloudTool(
  names: string,
  valueFlags: string,
  destroys: (phrase: string, command: Command) => boolean,
): Program {
  return partlyKnown(names, (command) => {
    const phrase = phraseOf(command, valueFlags);
    const isReal = !isDryRun(command) && !/(?:^| )help$|^help /.test(phrase);
    return [
      ...(isReal && destroys(phrase, command) ? [resource('delete')] : []),
      ...commandsRun(command, phrase, valueFlags),
    ];
  });
}

const terraform = partlyKnown('terraform tofu terragrunt cdktf', (command) => {
  const phrase = command.args.filter((arg) => arg[0] !== '-' && !/^run(?:-all)?$/.test(arg)).join(' ');
  const applies = /^(?:apply|deploy)\b/.test(phrase);
  if (hasFlag(command, /^-help$/)) return [];
  if (/^(?:destroy|state rm|workspace delete)\b/.test(phrase) || (applies && hasFlag(command, /^--?destroy/)))
    return [resource('delete')];
  return applies && hasFlag(command, /^--?auto-approve/) ? [resource('auto-apply')] : [];
});

const pulumi = partlyKnown('pulumi', (command) => {
  const phrase = phraseOf(command, '-s --stack -C --cwd');
  if (isDryRun(command)) return [];
  if (/^(?:destroy|down|dn|stack rm|state delete)\b/.test(phrase)) return [resource('delete')];
  return /^up\b/.test(phrase) && hasFlag(command, /^(?:-y|--yes|-f|--skip-preview)$/) ? [resource('auto-apply')] : [];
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
  if (phrase.startsWith('repo sync')) return hasFlag(command, /^--force/);
  return phrase.startsWith('api ')
    ? deletes || (phrase.includes('/git/refs/') && command.args.includes('force=true'))
    : /^(?:repo|release|secret|variable|project|issue|gist) (?:delete|remove)(?: |$)/.test(phrase);
});

const platforms = cloudTool(
  'cdk aws-cdk sam serverless sls sst fly flyctl heroku vercel netlify railway firebase amplify vagrant kind minikube',
  '-a --app --profile --stage -s -c --context -m --message --service -e --environment',
  (phrase) => /^(?:\w+[ :]){0,2}(?:destroy|delete)(?: |$)|^(?:remove|rm|pg:reset)(?: |$)/.test(phrase),
);

export const cloudTools = [terraform, pulumi, aws, nested, gh, platforms, ...dataPlatforms];
