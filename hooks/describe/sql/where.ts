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

const opposites: Record<string, string> = {
  IS: 'IS NOT',
  '=': '<>',
  '<': '>=',
  '>': '<=',
  IN: 'NOT IN',
  LIKE: 'NOT LIKE',
};

function truthOf(node: Node): Truth {
  if (isLogical(node)) {
    const groups = alternativesOf(node);
    const single = new Set(groups.flatMap((group) => (group.length === 1 ? keyOf(group[0]) : [])));
    const hasOpposite = ([only, more]: Node[]): boolean =>
      !more && single.has(keyOf({ ...only, operator: opposites[only?.operator ?? ''] ?? 'none' }));
    const truths = groups.map((group) => group.map(truthOf));
    if (groups.some(hasOpposite) || truths.some((group) => group.every((truth) => truth === true))) return true;
    return truths.every((group) => group.includes(false)) ? false : undefined;
  }
  const negated =
    node.operator === 'NOT'
      ? node.expr
      : /^not$/i.test(node.name?.name[0]?.value ?? '')
        ? (node.args?.value as Node[] | undefined)?.[0]
        : undefined;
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

function comparison(operator: string, left: Node, right: Node): Truth {
  const items = right.type === 'expr_list' ? (right.value as Node[]) : [right];
  if (operator === 'LIKE' && right.value === '%') return true;
  if (items.some((item) => keyOf(item) === keyOf(left))) {
    return /^(?:=|<=|>=|IS|LIKE|IN)$/.test(operator) ? true : /^(?:<>|<|>)$/.test(operator) ? false : undefined;
  }
  const [a, b] = [left, right].map((side) => (side.type === 'number' ? Number(side.value) : Number.NaN)) as [
    number,
    number,
  ];
  // A key is never null, and counts from one.
  if (left.column === 'id')
    return (
      (operator === 'IS NOT' && right.type === 'null') ||
      { '>': b <= 0, '<>': b <= 0, '>=': b <= 1 }[operator] ||
      undefined
    );
  if (!Number.isNaN(a + b))
    return { '=': a === b, '<>': a !== b, '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[operator];
  return operator === '=' && left.type?.endsWith('string') && right.type?.endsWith('string') ? false : undefined;
}
