import { archivers } from './archivers.ts';
import { awk } from './awk.ts';
import { batchers } from './batchers.ts';
import { fileChangers } from './changers.ts';
import { compressors } from './compressors.ts';
import { copiers } from './copiers.ts';
import { diskTools } from './disks.ts';
import { finders } from './finders.ts';
import { jsonTools } from './json.ts';
import { keyTools } from './keys.ts';
import { readers } from './readers.ts';
import { searchers } from './searchers.ts';
import { sed } from './sed.ts';

export const fileTools = [
  ...archivers,
  awk,
  ...batchers,
  ...compressors,
  ...copiers,
  ...diskTools,
  ...fileChangers,
  ...finders,
  ...jsonTools,
  ...keyTools,
  ...readers,
  ...searchers,
  sed,
];
