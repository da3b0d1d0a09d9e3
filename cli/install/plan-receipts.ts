import { isDeepStrictEqual } from 'node:util';
import { receiptFile } from '../../scripts/site/site.ts';
import { blockHash } from './block.ts';
import { type Change, overwrite } from './change.ts';
import type { Layout } from './layout.ts';
import { agentReceiptFile, asJson, type Hashes, type Receipt, readAgentReceipts, readReceipt } from './receipt.ts';
import { fingerprint, readExact } from './text.ts';

// Adding an agent also changes the config and CLAUDE.md. Their new hashes go in that agent's receipt, so that the
// main receipt stays the same on every branch.

const hashesOf = ({ config, guidance }: Receipt): Hashes => ({ config, guidance: guidance?.hash });

function withHashes(receipt: Receipt, { config, guidance }: Hashes): Receipt {
  return { ...receipt, config, guidance: receipt.guidance && { ...receipt.guidance, hash: guidance ?? '' } };
}

function recordedHashes(layout: Layout, receipt: Receipt): Hashes[] {
  return [hashesOf(receipt), ...Object.values(readAgentReceipts(layout)).flatMap(({ hashes }) => hashes ?? [])];
}

/** The receipt, with the recorded hashes that fit the files as they are. */
export function currentReceipt(layout: Layout): Receipt | undefined {
  const receipt = readReceipt(layout);
  if (!receipt) return undefined;
  const fitting = (key: keyof Hashes, hash: string): string | undefined =>
    recordedHashes(layout, receipt).some((each) => each[key] === hash) ? hash : hashesOf(receipt)[key];
  return withHashes(receipt, {
    config: fitting('config', fingerprint(readExact(layout.configFile) ?? '')),
    guidance: fitting('guidance', blockHash(layout.guidanceFile)),
  });
}

/** Writes a receipt, or with none deletes it. */
export function receiptChanges(layout: Layout, receipt?: Receipt): Change[] {
  const [previous, stored] = [readReceipt(layout), readAgentReceipts(layout)];
  const agents = receipt?.agents ?? {};
  const hashes = receipt && hashesOf(receipt);
  const isRecorded =
    !!previous && recordedHashes(layout, previous).some((each) => asJson(each) === asJson(hashes ?? {}));
  const isSameGuard = isDeepStrictEqual(previous?.guard, receipt?.guard);
  const isChanged = (name: string): boolean => asJson(agents[name] ?? {}) !== asJson(previous?.agents[name] ?? {});
  const holder = isSameGuard && !isRecorded ? Object.keys(agents).find(isChanged) : undefined;
  const agentChanges = Object.keys({ ...stored, ...agents }).map((name) => {
    const record = agents[name] && { ...agents[name], hashes: name === holder ? hashes : stored[name]?.hashes };
    return overwrite(agentReceiptFile(layout, name), record && asJson(record));
  });
  const main = receipt && previous && (holder || isRecorded) ? withHashes(receipt, hashesOf(previous)) : receipt;
  return [...agentChanges, overwrite(receiptFile(layout), main && asJson({ ...main, agents: undefined }))];
}
