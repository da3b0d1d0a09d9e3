import type { Program } from '../../../model/host.ts';
import { awsTools } from '../cloud/aws.ts';
import { azureTools } from '../cloud/azure.ts';
import { backupTools } from '../cloud/backups.ts';
import { brokerTools } from '../cloud/brokers.ts';
import { dataPlatforms } from '../cloud/data-platforms.ts';
import { googleTools } from '../cloud/google.ts';
import { machineTools } from '../cloud/machines.ts';
import { platforms } from '../cloud/platforms.ts';
import { storageTools } from '../cloud/storage.ts';
import { terraformTools } from '../cloud/terraform.ts';
import { otherDatabases } from '../databases/others.ts';
import { frameworks } from '../frameworks/index.ts';

export const programs: Program[] = [
  ...awsTools,
  ...azureTools,
  ...backupTools,
  ...brokerTools,
  ...dataPlatforms,
  ...frameworks,
  ...googleTools,
  ...machineTools,
  ...otherDatabases,
  ...platforms,
  ...storageTools,
  ...terraformTools,
];
