import type { Program } from '../../../model/host.ts';
import { dockerTools } from '../cloud/docker.ts';
import { forges } from '../cloud/forges.ts';
import { kubernetesTools } from '../cloud/kubernetes.ts';
import { networkTools } from '../cloud/network.ts';

export const programs: Program[] = [...dockerTools, ...forges, ...kubernetesTools, ...networkTools];
