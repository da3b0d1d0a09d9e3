import { addEveryday } from './everyday.ts';
import { newProgram, runProgram } from './program.ts';

/** The command line of an install's cli.cjs. */
export function run(): Promise<void> {
  const program = newProgram().showHelpAfterError(
    'Add --help for usage. The other commands need the hookrail package.',
  );
  addEveryday(program);
  return runProgram(program);
}
