import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { families } from './all-parts.ts';

/** Which family describes a name, so that none need be loaded to find out. */
export function programNames(): Record<string, string> {
  const entries = Object.entries(families).map(([family, programs]) => {
    const names = programs.flatMap((program) => program.names.split(/\s+/));
    return [family, names.sort().join(' ')];
  });
  return Object.fromEntries(entries);
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync('hooks/describe/programs/families/names.json', `${JSON.stringify(programNames(), null, 2)}\n`);
