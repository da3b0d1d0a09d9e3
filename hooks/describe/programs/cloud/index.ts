import { awsTools } from './aws.ts';
import { azureTools } from './azure.ts';
import { crontab } from './crontab.ts';
import { dataPlatforms } from './data-platforms.ts';
import { dockerTools } from './docker.ts';
import { forges } from './forges.ts';
import { googleTools } from './google.ts';
import { kubernetesTools } from './kubernetes.ts';
import { machineTools } from './machines.ts';
import { networkTools } from './network.ts';
import { platforms } from './platforms.ts';
import { storageTools } from './storage.ts';
import { terraformTools } from './terraform.ts';

export const cloudTools = [
  ...awsTools,
  ...azureTools,
  crontab,
  ...dataPlatforms,
  ...dockerTools,
  ...forges,
  ...googleTools,
  ...kubernetesTools,
  ...machineTools,
  ...networkTools,
  ...platforms,
  ...storageTools,
  ...terraformTools,
];
