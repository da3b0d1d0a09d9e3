import type { Client } from '../session.ts';
import { dotScript } from './dot-script.ts';

export const sqlite: Client = { run: dotScript() };
