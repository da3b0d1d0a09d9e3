import { writeFileSync } from 'node:fs';
import { renderAgent } from '../cli/install/agent.ts';
import { defaultAnalyst } from '../hooks/config/analysts.ts';

writeFileSync(new URL(`../agents/${defaultAnalyst}.md`, import.meta.url), renderAgent(defaultAnalyst, {}, 'plugin'));
