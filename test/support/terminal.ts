import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Project } from './project.ts';

export interface Terminal {
  screen(): string;
  waitFor(text: string): Promise<void>;
  press(key: string): void;
  pressUntil(key: string, isDone: () => boolean): Promise<void>;
}

/** Runs a command in the project root, on a private tmux server. When it ends, the screen shows `exit` and its code. */
export function openTerminal(project: Project, command: string[], env = project.env): Terminal {
  const tmux = (...words: string[]): string =>
    execFileSync('tmux', ['-S', join(project.home, 'tmux'), '-f', '/dev/null', ...words], {
      cwd: project.root,
      env,
      encoding: 'utf8',
    });
  const screen = (): string => tmux('capture-pane', '-p', '-J', '-S', '-');
  // A Ctrl-C that arrives as the command ends must not close the terminal.
  const script = `trap : INT; "$@"; code=$?; trap '' INT; echo "exit $code"; read line`;
  tmux('new-session', '-d', '-x', '120', '-y', '60', 'sh', '-c', script, 'sh', ...command);
  onTestFinished(() => void tmux('kill-server'));
  const press = (key: string): void => void tmux('send-keys', key);
  return {
    screen,
    waitFor: (text) => expect.poll(screen, { timeout: 60_000 }).toContain(text),
    press,
    pressUntil: (key, isDone) =>
      expect.poll(() => isDone() || press(key), { timeout: 60_000, interval: 200 }).toBe(true),
  };
}
