import prompts, { type PromptObject } from 'prompts';
import { UserError } from '../../hooks/model/user-error.ts';
import type { ChangeOptions } from './layout.ts';

const hasTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY);

export const isInteractive = ({ yes }: ChangeOptions): boolean => !yes && hasTerminal();

export function cancel(): never {
  throw new UserError('Cancelled. Nothing was written.');
}

export async function ask<Answer>(question: Omit<PromptObject, 'name'>): Promise<Answer> {
  if (!hasTerminal())
    throw new UserError('There is no terminal to ask in. Add --yes to go ahead, or --dry-run to look.');
  const { answer } = await prompts({ ...question, name: 'answer' }, { onCancel: cancel });
  return answer as Answer;
}

export const confirm = (message: string, initial = true): Promise<boolean> =>
  ask({ type: 'confirm', message, initial });
