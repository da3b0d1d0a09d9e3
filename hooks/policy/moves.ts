import type { Fact } from '../model/facts.ts';
import { type FileWrite, pathsOf } from '../model/file-facts.ts';
import { fillHoles } from '../model/holes.ts';
import type { Surroundings } from '../model/host.ts';
import { ancestors } from '../paths/paths.ts';
import { isReplaceable } from '../paths/replaceable.ts';

export type Risk = 'certain' | 'possible';

/**
 * The moves that may lose their files: the call goes on to destroy them in their new place, where there is nothing to
 * save yet, or they go where nothing is ever saved. It reads the call backwards.
 */
export function risksOfMoves(facts: Fact[], { place }: Surroundings): Map<Fact, Risk> {
  const risks = new Map<Fact, Risk>();
  if (!facts.some((fact) => fact.kind === 'file' && fact.access === 'move')) return risks;
  const destroyed = new Set<string>();
  const touched = new Set<string>();
  let deletes = false;
  const riskAt = (write: FileWrite): Risk | undefined => {
    const path = write.real ?? write.path;
    if (ancestors(path).some((each) => destroyed.has(each))) return 'certain';
    return deletes || touched.has(path) || isReplaceable(fillHoles(path, 'x'), place) ? 'possible' : undefined;
  };
  let next: { write: FileWrite; risk: Risk | undefined } | undefined;
  for (const fact of facts.filter((each) => each.kind === 'file').reverse()) {
    if (fact.access === 'write') next = { write: fact, risk: riskAt(fact) };
    const riskOfMove = next && next.write.command === fact.command ? next.risk : 'possible';
    if (fact.access === 'move' && riskOfMove) risks.set(fact, riskOfMove);
    deletes ||= fact.access === 'delete' || fact.access === 'restore';
    const destroys = fact.access === 'delete' || (fact.access === 'write' && !fact.existing);
    for (const path of destroys || risks.has(fact) ? pathsOf(fact) : []) {
      if (destroys || riskOfMove === 'certain') destroyed.add(path);
      for (const folder of ancestors(path)) touched.add(folder);
    }
  }
  return risks;
}
