import { deploys, destroys, other, publishes, when, whenSet } from '../actions.ts';
import { runsText } from '../relays.ts';
import { tool } from '../tool.ts';

// A program that is not listed is taken to publish when its subcommand is `publish`, and to deploy when it is `deploy`.

export const publishers = [
  tool('twine', { upload: whenSet('-r= --repository=', 'testpypi', other, publishes) }),
  tool('nuget', { push: publishes, delete: destroys }),
  tool('pod', { 'trunk,repo push': publishes, 'trunk delete': destroys }),
  tool('goreleaser', { 'release|publish': when('--snapshot --skip-publish --skip=', other, publishes) }),
  tool('semantic-release release-it np', {
    'version|changelog|generate-config': other,
    '': when('-d --noop --preview --no-publish --release-version --changelog -v --version', other, publishes),
  }),
  tool('ansible', { '': when('-C --check', other, runsText('-a= --args=', 'host')) }),
  tool('eas', { submit: publishes, 'update|deploy': deploys, '*:delete': destroys }),
  tool('ansible-playbook', {
    '': when('-C --check --syntax-check --list-tasks --list-hosts --list-tags --version', other, deploys),
  }),
];
