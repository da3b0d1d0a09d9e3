// The SQLite grammar is the smallest, and does not take exponential time on nested brackets as PostgreSQL's does.
import sqlite from 'node-sql-parser/build/sqlite.js';

interface Node {
  type?: string;
  operator?: string;
  left?: Node;
  right?: Node;
  expr?: Node;
  value?: unknown;
  column?: string;
  name?: { name: { value: string }[] };
  args?: Node;
  parentheses?: boolean;
}

/** True or false for every row, or undefined if it depends on the row. */
type Truth = boolean | undefined;

/** Whether a normalised WHERE clause holds for every row. Undefined if it does not parse. */
export function isAlwaysTrue(clause: string): boolean | undefined {
  let where: Node;
  try {
    where = ([new sqlite.Parser().astify(`SELECT 1 FROM t WHERE ${clause}`)].flat()[0] as { where: Node }).where;
  } catch {
    return undefined;
  }
  return truthOf(where) === true;
}

const isLogical = (node: Node): boolean => node.operator === 'AND' || node.operator === 'OR';
const keyOf = (node: unknown): string =>
  JSON.stringify(node, (key, value) => (key === 'parentheses' ? undefined : value));
const namesColumn = (node: Node): boolean => keyOf(node).includes('"column_ref"');

/** The parser gives AND and OR equal precedence, so a chain is flattened, then regrouped as an OR of ANDs. */
function alternativesOf(chain: Node): Node[][] {
  const groups: Node[][] = [[]];
  const visit = (node: Node): void => {
    if (!isLogical(node) || !node.left || !node.right || (node.parentheses && node !== chain))
      return void groups.at(-1)?.push(node);
    visit(node.left);
    if (node.operator === 'OR') groups.push([]);
    visit(node.right);
  };
  visit(chain);
  return groups;
}

const opposites = new Map([
  ['IS', 'IS NOT'],
  ['=', '<>'],
  ['<', '>='],
  ['>', '<='],
  ['IN', 'NOT IN'],
  ['LIKE', 'NOT LIKE'],
]);

/** What a NOT applies to. The parser takes `NOT (…)` for a call. */
function negatedBy(node: Node): Node | undefined {
  if (node.operator === 'NOT') return node.expr;
  const isCallOfNot = /^not$/i.test(node.name?.name[0]?.value ?? '');
  return isCallOfNot ? (node.args?.value as Node[] | undefined)?.[0] : undefined;
}

function truthOf(node: Node): Truth {
  if (isLogical(node)) {
    const groups = alternativesOf(node);
    const single = new Set(groups.flatMap((group) => (group.length === 1 ? keyOf(group[0]) : [])));
    const hasOpposite = ([only, more]: Node[]): boolean =>
      !more && single.has(keyOf({ ...only, operator: opposites.get(only?.operator ?? '') ?? 'none' }));
    const truths = groups.map((group) => group.map(truthOf));
    if (groups.some(hasOpposite) || truths.some((group) => group.every((truth) => truth === true))) return true;
    return truths.every((group) => group.includes(false)) ? false : undefined;
  }
  const negated = negatedBy(node);
  if (negated) {
    const truth = truthOf(negated);
    return truth === undefined ? undefined : !truth;
  }
  if (node.type === 'null') return false;
  if (node.type === 'bool' || node.type === 'number') return node.value === true || Number(node.value) !== 0;
  const compared = node.left && node.right ? comparison(node.operator ?? '', node.left, node.right) : undefined;
  // What names no column is the same for every row, and nobody writes it hoping for none.
  return compared ?? (namesColumn(node) ? undefined : true);
}

const orderings = new Map<string, (a: number, b: number) => boolean>([
  ['=', (a, b) => a === b],
  ['<>', (a, b) => a !== b],
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
]);

const numberIn = (node: Node): number => (node.type === 'number' ? Number(node.value) : Number.NaN);
const isString = (node: Node): boolean => !!node.type?.endsWith('string');

function comparison(operator: string, left: Node, right: Node): Truth {
  if (operator === 'LIKE' && right.value === '%') return true;
  const items = right.type === 'expr_list' ? (right.value as Node[]) : [right];
  const comparesWithItself = items.some((item) => keyOf(item) === keyOf(left));
  if (comparesWithItself) return /^(?:IS|LIKE|IN)$/.test(operator) || orderings.get(operator)?.(0, 0);
  if (left.column === 'id') return holdsForEveryKey(operator, right) || undefined;
  const [a, b] = [numberIn(left), numberIn(right)];
  if (!Number.isNaN(a + b)) return orderings.get(operator)?.(a, b);
  return operator === '=' && isString(left) && isString(right) ? false : undefined;
}

/** A key is never null, and counts from one. */
function holdsForEveryKey(operator: string, right: Node): boolean {
  if (operator === 'IS NOT') return right.type === 'null';
  if (operator === '>=') return numberIn(right) <= 1;
  return (operator === '>' || operator === '<>') && numberIn(right) <= 0;
}
