import { migrators } from './migrators.ts';
import { nodeFrameworks } from './node.ts';
import { webFrameworks } from './web.ts';

export const frameworks = [...migrators, ...nodeFrameworks, ...webFrameworks];
