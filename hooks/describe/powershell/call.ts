import type { Items } from './items.ts';
import type { Session } from './session.ts';

/** A cmdlet's call, with its parameters bound. */
export interface Call {
  session: Session;
  name: string;
  input?: Items;
  /** Its positional arguments that no `value` has taken yet. */
  operands: string[][];
  has(parameter: string): boolean;
  /** The first of these parameters that is given, else the next operand. */
  value(parameters: string): string[] | undefined;
  named(parameter: string): string[];
  /** `-Path` or its kin, else the next operand, else the input. */
  paths(): string[];
}

/** A cmdlet's name, then its aliases and the cmdlets that do the same. */
// biome-ignore lint/suspicious/noConfusingVoidType: most cmdlets print nothing
export type Cmdlet = [names: string, run: (call: Call) => Items | void];
