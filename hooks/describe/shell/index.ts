import type { Fact } from '../../model/facts.ts';
import type { Surroundings } from '../../model/host.ts';
import { runPowerShell } from '../powershell/statements.ts';
import type { Frame, Shell } from './frame.ts';
import { isolated } from './trail.ts';
import { runText } from './walk.ts';

/** One reading of a command. */
export function read(
  text: string,
  cwd: string,
  around: Surroundings,
  isSecondReading: boolean,
  run: (frame: Frame, text: string) => void = runText,
): Shell {
  const shell: Shell = {
    ...around,
    facts: [],
    isSecondReading,
    needsSecondReading: false,
    variables: new Map(),
    functions: new Map(),
    settings: { cwd, fallback: undefined, unsure: undefined, stack: [], errexit: false, allexport: false },
    trail: [],
    written: new Map(),
    madeFolders: new Set(),
    madeLinks: new Map(),
    tested: new Set(),
    traps: [],
    jumps: 0,
    spent: {},
  };
  const frame: Frame = {
    shell,
    source: text,
    text,
    stdin: { text: () => '' },
    depth: 0,
    level: 0,
    floor: 0,
    following: [],
  };
  isolated(shell, () => run(frame, text));
  return shell;
}

/** The facts of a command, under bash and, where that differs, under zsh too: Claude Code uses either. */
export function describeShell(text: string, cwd: string, around: Surroundings): Fact[] {
  const first = read(text, cwd, around, false);
  return first.needsSecondReading ? first.facts.concat(read(text, cwd, around, true).facts) : first.facts;
}

export function describePowerShell(text: string, cwd: string, around: Surroundings): Fact[] {
  return read(text, cwd, around, false, runPowerShell).facts;
}
