import { readSync } from 'node:fs';
import { isRecord } from '../../hooks/model/json.ts';
import { checkLimit } from '../../hooks/model/limits.ts';
import { UserError } from '../../hooks/model/user-error.ts';

interface PipeBinding {
  binding(name: 'pipe_wrap'): { Pipe: new (type: number) => { open(descriptor: number): number } };
}

/**
 * A blocked read cannot be interrupted, and keeps the process from exiting. Opening `process.stdin` unblocks it, but
 * costs up to an eighth of Node's start. The deprecated binding does only that much, for as long as Node has it.
 */
function unblock(): void {
  if (process.platform === 'win32') return;
  try {
    const { Pipe } = (process as unknown as PipeBinding).binding('pipe_wrap');
    new Pipe(0).open(0);
  } catch {
    void process.stdin;
  }
}

function parsed(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString().replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

/** Reads one JSON object. It does not wait for the end of input once the object is whole. */
export function readPayload(): Record<string, unknown> {
  unblock();
  const start = Date.now();
  let buffer = Buffer.allocUnsafeSlow(65_536);
  let [size, tried] = [0, 0];
  for (let count = -1; count !== 0; ) {
    if (size === buffer.length) buffer = Buffer.concat([buffer], size * 4);
    try {
      count = readSync(0, buffer, size, buffer.length - size, null);
      size += count;
      checkLimit('payload bytes', size);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') break;
      if (code !== 'EAGAIN') throw error;
      const isWhole =
        size > tried &&
        buffer
          .toString('latin1', Math.max(0, size - 3), size)
          .trimEnd()
          .endsWith('}');
      const early = isWhole ? parsed(buffer.subarray(0, size)) : undefined;
      if (isRecord(early)) return early;
      tried = size;
      checkLimit('seconds of waiting for the payload', (Date.now() - start) / 1000);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.1);
    }
  }
  const payload = parsed(buffer.subarray(0, size));
  if (!isRecord(payload)) throw new UserError("The hook's payload is not a JSON object.");
  return payload;
}
