import { on, type Rule } from '../../model/rule.ts';

export const gitRules: Rule[] = [
  {
    id: 'git/force-push',
    decision: 'deny',
    summary: 'Forced and mirror pushes',
    check: on('git', 'force-push', 'A forced push can erase commits that exist only on the remote.'),
    instead: 'Push to a new branch, or ask the user to run this.',
    examples: {
      stops: ['git push -f', 'git -C api push origin +main', 'git push --mirror backup'],
      passes: ['echo "git push -f"', 'git push --force --dry-run'],
    },
  },
  {
    id: 'git/rewrite-main',
    decision: 'ask',
    summary: '`--force-with-lease` to main or master',
    check(fact) {
      const branch =
        fact.kind === 'git' &&
        fact.action === 'lease-push' &&
        fact.branches?.find((name) => /^(?:main|master)$/.test(name));
      return branch ? `This rewrites the history of ${branch}, which others build on.` : undefined;
    },
    instead: 'Push to a new branch, or ask the user to run this.',
    examples: {
      stops: ['git push --force-with-lease origin main'],
      passes: ['git push --dry-run --force-with-lease origin main', 'git push --force-with-lease origin fix-login'],
    },
  },
  {
    id: 'git/delete-remote',
    decision: 'ask',
    summary: 'Deleting remote branches and tags',
    check: on('git', 'delete-remote', 'This deletes a branch or tag on the remote, for everyone.'),
    instead: 'Leave it, and tell the user which one can go.',
    examples: {
      stops: ['git push origin --delete release', 'git push origin :release'],
      passes: ['git fetch --prune'],
    },
  },
  {
    id: 'git/discard',
    decision: 'ask',
    summary: 'Discarding uncommitted work: `reset --hard`, `clean -f`, `checkout` or `restore` of paths',
    check(fact) {
      if (fact.kind !== 'git' || fact.action !== 'discard') return undefined;
      const isDeliberate = fact.files === 'conflicted' || fact.files === 'chosen';
      return isDeliberate ? undefined : 'This discards uncommitted work, which git cannot bring back.';
    },
    instead: 'Set the changes aside with git stash, or undo your own edits with the Edit tool.',
    examples: {
      stops: ['git reset --hard', 'git clean -fd', 'git checkout -- src', 'git restore .'],
      passes: ['git reset --soft HEAD~1', 'git clean -nd', 'git restore --staged .', 'git checkout -b fix'],
    },
  },
  {
    id: 'git/drop-saved',
    decision: 'ask',
    summary: 'Dropping saved work: `stash drop`, `branch -D`, expiring the reflog, filtering history',
    check(fact) {
      const holdsWork = fact.kind === 'git' && fact.action === 'drop' && fact.saved !== 'ref';
      return holdsWork ? 'This drops commits or stashes that may exist nowhere else.' : undefined;
    },
    instead: 'Leave them. git branch -d deletes a branch that is safely merged.',
    examples: { stops: ['git stash clear', 'git branch -D spike'], passes: ['git stash pop', 'git branch -d merged'] },
  },
  {
    id: 'git/push',
    decision: 'deny',
    preset: 'unattended',
    summary: 'Every push',
    check: on('git', 'push', 'Nothing is pushed while nobody is watching.'),
    instead: 'Commit locally and move on. The user will review and push.',
    examples: { stops: ['git push origin fix-login'], passes: ['git stash push', 'git push --dry-run'] },
  },
];
