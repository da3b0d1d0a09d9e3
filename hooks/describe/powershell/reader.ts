import { runsDownload } from '../../model/facts.ts';
import { computed, derivedFrom, found, hasHole, hole } from '../../model/holes.ts';
import { checkLimit, limitIn } from '../../model/limits.ts';
import { dirname, withHome } from '../../paths/paths.ts';
import { isCmd, runCmd } from './cmd.ts';
import { constant, type Items, runCmdlet } from './cmdlets.ts';
import { member, staticMember } from './members.ts';
import { type Argument, argumentOf, bind } from './parameters.ts';
import { countCommand, emit, environment, launch, picked, type Session, write } from './session.ts';
import { type Token, tokenize } from './tokens.ts';

/** A value is a list: the items of an array, or all that a variable may hold after a branch. */
interface Scope {
  session: Session;
  /** The text that the tokens' positions refer to. */
  text: string;
  variables: Map<string, string[]>;
  functions: Map<string, { tokens: Token[]; text: string; state: 'unused' | 'running' | 'used' }>;
  args: Argument[];
  depth: number;
}

const branching = /^(?:if|elseif|else|switch|while|until|do|for|try|catch|finally|trap|begin|process|end)$/;
const mostAlternatives = 100;

const is = (token: Token | undefined, ...texts: string[]): boolean =>
  token !== undefined && token.kind !== 'string' && texts.includes(token.text.toLowerCase());
const isBlock = (token: Token): boolean => token.kind === 'group' && token.text === '{';
const nameOf = (token: Token): string => token.text.replace(/^\$\{?(?:script:|global:|local:|using:)?|\}$/gi, '');
const all =
  (outputs: Items[]): Items =>
  () =>
    outputs.flatMap((output) => output());

function splitAt(tokens: Token[], ...separators: string[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (is(token, ...separators)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** Each text of the first list followed by each of the next. An empty list adds nothing. */
function concatenated(lists: string[][]): string[] {
  const join = (texts: string[], ends: string[]): string[] => {
    if (texts.length * ends.length > mostAlternatives) return [computed];
    checkLimit('command bytes', texts.join('').length + ends.join('').length);
    return ends.length > 0 ? texts.flatMap((text) => ends.map((end) => text + end)) : texts;
  };
  return lists.reduce(join, ['']);
}

/** Text that is too big to read is unknown, not a reason to refuse. */
function itemsOf(output: Items): string[] {
  try {
    const items = output();
    checkLimit('words from one expansion', items.length);
    return items;
  } catch (error) {
    if (limitIn(error) === 'bytes in an included file') return [computed];
    throw error;
  }
}

export function runPowerShell(session: Session, text: string, args: Argument[] = []): void {
  const scope: Scope = { session, text, args, variables: new Map(), functions: new Map(), depth: 0 };
  runText(scope, text);
  // Whoever loads this text may call them.
  for (const [name, { state }] of scope.functions) if (state === 'unused') callFunction(scope, name, []);
}

function runText(scope: Scope, text: string): Items {
  if (hasHole(text.replace(/^[\s&.{]+/, '').slice(0, 3), 'downloaded')) emit(scope.session, [runsDownload]);
  else return runStatements({ ...scope, text }, tokenize(text));
  return constant([computed]);
}

function runStatements(outer: Scope, tokens: Token[]): Items {
  checkLimit('levels of nesting', outer.depth + 1);
  const scope = { ...outer, depth: outer.depth + 1 };
  const outputs: Items[] = [];
  for (let at = 0; at < tokens.length; ) {
    const keyword = tokens[at]?.kind === 'word' ? (tokens[at]?.text.toLowerCase() ?? '') : '';
    const hasBlock = branching.test(keyword) || /^(?:foreach|function|filter)$/.test(keyword);
    let end = at;
    while (end < tokens.length && !endsStatement(tokens, end, hasBlock)) end++;
    const [statement, last] = [tokens.slice(at, end), tokens[end]];
    const { fallback } = scope.session;
    outputs.push(hasBlock ? runControl(scope, keyword, statement, last) : runStatement(scope, statement));
    const stopsOnError =
      is(last, '&&', '||') || /^stop$/i.test(scope.variables.get('erroractionpreference')?.[0] ?? '');
    if (stopsOnError) scope.session.fallback = fallback;
    at = end + 1;
  }
  return all(outputs);
}

function endsStatement(tokens: Token[], at: number, hasBlock: boolean): boolean {
  const token = tokens[at] as Token;
  if (is(token, ';', '&&', '||')) return true;
  // Only the `while ( )` or `until ( )` of a `do` has no block of its own.
  if (hasBlock)
    return isBlock(token) || (is(token, '\n') && is(tokens[at - 2], 'while', 'until') && !is(tokens[at + 1], '{'));
  return is(token, '\n') && !is(tokens[at - 1], '|', ',', '=', '+') && !is(tokens[at + 1], '|');
}

function runControl(scope: Scope, keyword: string, head: Token[], block?: Token): Items {
  const inParentheses = head.find((token) => token.kind === 'group');
  const body = block?.inner ?? [];
  if (keyword === 'function' || keyword === 'filter') {
    const declared = inParentheses ? [...tokenize('param'), inParentheses, ...tokenize(';')] : [];
    const name = head[1]?.text.toLowerCase() ?? '';
    scope.functions.set(name, { tokens: [...declared, ...body], text: scope.text, state: 'unused' });
    return constant([]);
  }
  const [variable, , ...source] = inParentheses?.inner ?? [];
  if (keyword === 'foreach' && variable) return runForEach(scope, nameOf(variable), runStatement(scope, source), body);
  runStatements(scope, inParentheses?.inner ?? []);
  return keyword === 'try' ? runStatements(scope, body) : runBranch(scope, body);
}

/** After a block that may not run, a variable holds its old value or its new one. */
function runBranch(scope: Scope, body: Token[]): Items {
  const before = new Map(scope.variables);
  const output = runStatements(scope, body);
  for (const [name, old] of before) {
    const now = scope.variables.get(name) ?? [];
    if (now !== old) scope.variables.set(name, [...new Set([...old, ...now])]);
  }
  return output;
}

function runForEach(scope: Scope, name: string, input: Items, body: Token[]): Items {
  const items = itemsOf(input);
  const outer = scope.variables.get('_') ?? [computed];
  const rounds = items.length > 0 && items.length <= mostAlternatives ? items : [computed];
  const outputs = rounds.map((item) => {
    assign(scope, name, [item]);
    return runBranch(scope, body);
  });
  scope.variables.set('_', outer);
  return all(outputs);
}

function assign({ session, variables }: Scope, name: string, items: string[]): void {
  if (/^env:/i.test(name)) session.env.set(name.slice(4).toUpperCase(), items.length > 1 ? computed : items.join(''));
  else variables.set(name.toLowerCase(), items);
}

function variableValue({ session, variables, args }: Scope, typed: string): string[] {
  const name = typed.toLowerCase().replace(/^psitem$/, '_');
  if (name.startsWith('env:')) return [environment(session, typed.slice(4))];
  // These cannot be assigned: PowerShell reports an error and goes on with the old value.
  if (name === 'home') return [session.command.place.home];
  if (name === 'pid') return [hole('token')];
  if (name === 'null') return [];
  if (name === 'true' || name === 'false') return [name === 'true' ? 'True' : 'False'];
  if (name === 'pwd') return [session.cwd];
  if (name === 'args') return args.flatMap(({ items }) => items);
  if (name === 'psscriptroot') return [session.origin ? dirname(session.origin) : ''];
  return variables.get(name) ?? [hole('inherited', typed.replace(/\W/g, '_'))];
}

function declareParameters(scope: Scope, list: Token[]): void {
  const declared = splitAt(list, ',').flatMap((tokens) => {
    const [left = [], fallback] = splitAt(tokens, '=');
    const variable = left.findLast(({ kind }) => kind === 'variable');
    const isSwitch = left.some((token) => is(token, '[switch]'));
    return variable ? { name: nameOf(variable).toLowerCase(), isSwitch, fallback } : [];
  });
  const names = declared.map(({ name, isSwitch }) => (isSwitch ? name : `${name}=`));
  const { named, operands } = bind(scope.args, names);
  for (const { name, isSwitch, fallback } of declared) {
    const given = isSwitch ? [named.has(name) ? 'True' : 'False'] : (named.get(name) ?? operands.shift());
    assign(scope, name, given ?? (fallback ? expression(scope, fallback) : [hole('inherited', name)]));
  }
}

function callFunction(scope: Scope, name: string, args: Argument[]): Items | undefined {
  const definition = scope.functions.get(name);
  if (!definition || definition.state === 'running') return undefined;
  definition.state = 'running';
  const variables = new Map(scope.variables);
  const output = runStatements({ ...scope, args, variables, text: definition.text }, definition.tokens);
  definition.state = 'used';
  return output;
}

function runStatement(scope: Scope, typed: Token[]): Items {
  const tokens = typed.filter((token) => !is(token, '\n'));
  const [first, ...rest] = tokens;
  if (!first) return constant([]);
  countCommand(scope.session);
  if (is(first, 'return', 'throw', 'exit')) return runStatements(scope, rest);
  const param = tokens.findIndex((token, at) => is(token, 'param') && is(tokens[at + 1], '('));
  if (param >= 0) {
    declareParameters(scope, tokens[param + 1]?.inner ?? []);
    return runStatements(scope, tokens.slice(param + 2));
  }
  const equals = tokens.findIndex((token) => is(token, '=', '+='));
  const target = tokens[equals - 1];
  if (target && (first.kind !== 'word' || equals === 1) && first.kind !== 'operator') {
    const items = itemsOf(runStatements(scope, tokens.slice(equals + 1)));
    const before = is(tokens[equals], '+=') ? tokenValue(scope, target) : [];
    const extendsPath = items[0]?.startsWith('\\');
    if (target.kind === 'variable')
      assign(scope, nameOf(target), extendsPath ? concatenated([before, items]) : [...before, ...items]);
    return constant([]);
  }
  let output: Items | undefined;
  for (const stage of splitAt(tokens, '|')) {
    scope.session.source = scope.text.slice(first.pos, tokens.at(-1)?.end);
    output = runRedirected(scope, stage, output);
  }
  return output ?? constant([]);
}

function runRedirected(scope: Scope, tokens: Token[], input?: Items): Items {
  const isRedirect = (token: Token): boolean => token.kind === 'operator' && token.text.includes('>');
  const kept: Token[][] = [];
  const targets: [path: Token[], appends: boolean][] = [];
  const words = wordsOf(tokens);
  for (let word = words.shift(); word; word = words.shift()) {
    const [first] = word as [Token];
    if (!isRedirect(first)) kept.push(word);
    else if (!first.text.includes('&')) targets.push([words.shift() ?? [], first.text.includes('>>')]);
  }
  const isCommand = tokens[0]?.kind === 'word' ? !/^(?:[-!+]|\d+$|\d\W)/.test(tokens[0].text) : is(tokens[0], '&');
  const output = isCommand ? runCommand(scope, kept, input) : constant(expression(scope, kept.flat()));
  for (const [target, appends] of targets)
    write(scope.session, wordValue(scope, target).join(''), () => `${output().join('\n')}\n`, appends);
  return output;
}

/** Groups tokens into arguments. What follows a quote or a bracket is a new argument, even with no space between. */
function wordsOf(tokens: Token[]): Token[][] {
  const words: Token[][] = [];
  for (const token of tokens) {
    const word = words.at(-1) ?? [];
    const isOpen = word[0]?.kind === 'variable' || word[0]?.kind === 'word';
    const isJoined = isOpen && word.at(-1)?.end === token.pos && /^(?:word|variable|string)$/.test(token.kind);
    if (isJoined || (token.kind === 'member' && word.length > 0)) word.push(token);
    else words.push([token]);
  }
  return words;
}

function argumentsOf(scope: Scope, words: Token[][]): Argument[] {
  const args: Argument[] = [];
  for (const [index, word] of words.entries()) {
    const [first] = word as [Token];
    if (first.kind === 'operator' || is(first, '--%')) continue;
    const isSplat = first.kind === 'word' && /^@\w+$/.test(first.text);
    const items = isSplat ? [computed] : wordValue(scope, word);
    if (is(words[index - 1]?.[0], ',')) args.at(-1)?.items.push(...items);
    else if (first.kind === 'word' && first.text[0] === '-')
      args.push({ ...argumentOf(items.join('')), typed: items.join('') });
    else args.push({ items: [...items], isSplat });
  }
  return args;
}

function runCommand(scope: Scope, words: Token[][], input?: Items): Items {
  const { session } = scope;
  const [first = [], ...rest] = is(words[0]?.[0], '&', '.') ? words.slice(1) : words;
  if (first[0] && isBlock(first[0])) return runStatements({ ...scope, args: argumentsOf(scope, rest) }, first[0].inner);
  const [typed = ''] = wordValue(scope, first);
  const name = typed.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, '');
  const blocks = rest.flat().filter(isBlock);
  if (/^(?:foreach-object|foreach|%)$/.test(name) && input) {
    if (blocks.length > 0) return all(blocks.map(({ inner }) => runForEach(scope, '_', input, inner)));
    return constant(member(session, itemsOf(input), rest.at(-1)?.[0]?.text.toLowerCase() ?? '', []));
  }
  if (/^(?:where-object|where|\?)$/.test(name) && input) return filtered(scope, rest.flat(), input);
  const { source } = session;
  const args = argumentsOf(scope, rest);
  session.source = source;
  if (name === 'invoke-expression' || name === 'iex')
    return runText(scope, [...args.flatMap(({ items }) => items), ...(input?.() ?? [])].join('\n'));
  if (hasHole(typed, 'downloaded')) return runText(scope, typed);
  return (
    callFunction(scope, name, args) ?? runCmdlet(session, name, args, input) ?? runNative(session, typed, args, input)
  );
}

/** A listing stays whole, as with `find`, unless the test asks for names, or for something that few files have. */
function filtered(scope: Scope, tokens: Token[], input: Items): Items {
  const test = tokens.flatMap(function flat(token): Token[] {
    return token.kind === 'group' ? token.inner.flatMap(flat) : [token];
  });
  const isNegated = (at: number): boolean => is(test[at - 3], '-not', '!');
  const narrows = test.findIndex(
    (token, at) => is(token, '-eq', '-like', '-in', '-match', '-contains') && !isNegated(at),
  );
  const isExact = is(test[narrows - 1], '.name', 'name') && is(test[narrows], '-eq', '-like');
  const keepsAll = narrows < 0 || is(test[narrows + 1], '$true', '$false');
  const [name = ''] = isExact ? wordValue(scope, test.slice(narrows + 1, narrows + 2)) : [hole('token')];
  for (const { inner } of tokens.filter(isBlock)) runForEach(scope, '_', constant([computed]), inner);
  return keepsAll ? input : () => input().map((item) => (item.endsWith(found) ? picked(item, name, false) : item));
}

function runNative(session: Session, name: string, args: Argument[], input?: Items): Items {
  const words = args.flatMap(({ typed, items }) => typed ?? items);
  const stdin = input && ((): string => `${input().join('\n')}\n`);
  // For cmd.exe, PowerShell quotes an argument that has a space outside its own quotes, and escapes nothing.
  const quoted = (word: string): string => (/\s|^$/.test(word.replace(/"[^"]*"/g, '_')) ? `"${word}"` : word);
  if (isCmd(name)) runCmd(session, words.map(quoted).join(' '), stdin);
  else launch(session, [name, ...words.map((word) => withHome(word, session.command.place.home))], stdin);
  if (/^(?:curl|wget)(?:\.exe)?$/i.test(name)) return constant([hole('downloaded')]);
  return constant([computed]);
}

/** Follows `,` and `+`. The result of any other operator is unknown. */
function expression(scope: Scope, tokens: Token[]): string[] {
  const isOperator = (token: Token): boolean => token.kind === 'word' && !/^\d+$/.test(token.text);
  const terms = splitAt(tokens, ',').map((item) => splitAt(item, '+').map((term) => wordValue(scope, term)));
  if (tokens.some((token) => isOperator(token) && token.text !== '+')) return [derivedFrom(terms.join())];
  return terms.flatMap((lists) => (lists.length > 1 ? concatenated(lists) : lists.flat()));
}

/** Tokens that stand side by side, each with its members. */
function wordValue(scope: Scope, tokens: Token[]): string[] {
  const values: string[][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.kind === 'type') continue;
    if (token.kind !== 'member') {
      values.push(tokenValue(scope, token));
      continue;
    }
    const name = token.text.replace(/^[?.:]+/, '').toLowerCase();
    const given = token.inner[0]?.inner ?? [];
    const before = tokens[index - 1];
    if (name === 'foreach') {
      const body = given.find(isBlock)?.inner ?? given;
      values.push(itemsOf(runForEach(scope, '_', constant(values.pop() ?? []), body)));
      continue;
    }
    const args = given.length > 0 ? splitAt(given, ',').map((arg) => itemsOf(runStatement(scope, arg))) : [];
    const type = before?.kind === 'type' ? /(\w+)\W*$/.exec(before.text.toLowerCase())?.[1] : undefined;
    values.push(
      type ? staticMember(scope.session, type, name, args) : member(scope.session, values.pop() ?? [], name, args),
    );
  }
  return values.length === 1 ? (values[0] ?? []) : concatenated(values);
}

function tokenValue(scope: Scope, token: Token): string[] {
  if (token.kind === 'variable') return variableValue(scope, nameOf(token));
  if (token.kind === 'word' || token.kind === 'string')
    return concatenated(token.inner.map((piece) => tokenValue(scope, piece)));
  if (token.kind !== 'group') return [token.text];
  const { source } = scope.session;
  // A block is followed where it stands, whoever runs it.
  const output = token.text.endsWith('{') ? runBranch(scope, token.inner) : runStatements(scope, token.inner);
  scope.session.source = source;
  return token.text.endsWith('{') ? [computed] : itemsOf(output);
}
