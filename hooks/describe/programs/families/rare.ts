import type { Program } from '../../../model/host.ts';
import { windowsPrograms } from '../../powershell/index.ts';
import { crontab } from '../cloud/crontab.ts';
import { taskRunners } from '../core/tasks.ts';
import { archivers } from '../files/archivers.ts';
import { compressors } from '../files/compressors.ts';
import { diskTools } from '../files/disks.ts';
import { keyTools } from '../files/keys.ts';
import { otherSystems } from '../git/other-systems.ts';

export const programs: Program[] = [
  ...archivers,
  ...compressors,
  crontab,
  ...diskTools,
  ...keyTools,
  ...otherSystems,
  ...taskRunners,
  ...windowsPrograms,
];
