import { destroys, inspects, when } from '../actions.ts';
import { tool } from '../tool.ts';

export const backupTools = [
  tool(
    'restic rustic',
    { 'snapshots|ls|stats': inspects, 'forget|prune|key remove': destroys },
    { dry: '-n', other: '-r= --repo=' },
  ),
  tool('borg borgmatic', { 'list|info': inspects, 'delete|prune|rdelete|repo-delete': destroys }, { dry: '-n' }),
  tool('kopia', {
    'snapshot,snap delete,remove,rm,expire': when('--delete', destroys),
    'blob,content delete,remove,rm': destroys,
  }),
  tool('duplicity', { 'remove-*': when('--force', destroys) }),
  tool('pgbackrest', { 'stanza-delete|expire|restore': destroys }),
  tool('wal-g', { delete: when('--confirm', destroys) }),
  tool('barman', { delete: destroys }),
];
