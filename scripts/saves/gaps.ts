import type { Gap } from '../../hooks/model/saves.ts';
import { messageOf } from '../../hooks/model/user-error.ts';

export const reasons = {
  size: 'too large',
  crowd: 'too many files',
  count: 'no room for more files',
  repositories: 'too many repositories',
  time: 'out of time',
  disk: 'the disk is full',
  access: 'permission denied',
  pruned: 'pruned for room',
};

const byCode: Record<string, string> = {
  ENOSPC: reasons.disk,
  EDQUOT: reasons.disk,
  EACCES: reasons.access,
  EPERM: reasons.access,
};

export function gapAt(path: string, error: unknown): Gap {
  return { path, why: byCode[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error) };
}
