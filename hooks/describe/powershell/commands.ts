import { runsDownload } from '../../model/facts.ts';
import { computed, found, hasHole, hole } from '../../model/holes.ts';
import { withHome } from '../../paths/paths.ts';
import { isCmd, runCmd } from './cmd.ts';
import { constant, type Items, runCmdlet } from './cmdlets.ts';
import { expression, wordValue } from './expressions.ts';
import { member } from './members.ts';
import { type Argument, argumentOf } from './parameters.ts';
import { all, itemsOf, runForEach, type Scope } from './scope.ts';
import { emit, launch, picked, type Session, write } from './session.ts';
import { is, isBlock, type Token, tokenize } from './tokens.ts';

export function runText(scope: Scope, text: string): Items {
  if (hasHole(text.replace(/^[\s&.{]+/, '').slice(0, 3), 'downloaded')) emit(scope.session, [runsDownload]);
  else return scope.run({ ...scope, text }, tokenize(text));
  return constant([computed]);
}

export function callFunction(scope: Scope, name: string, args: Argument[]): Items | undefined {
  const definition = scope.functions.get(name);
  if (!definition || definition.state === 'running') return undefined;
  definition.state = 'running';
  const variables = new Map(scope.variables);
  const output = scope.run({ ...scope, args, variables, text: definition.text }, definition.tokens);
  definition.state = 'used';
  return output;
}

/** One command or expression of a pipeline, with its redirections. */
export function runStage(scope: Scope, tokens: Token[], input?: Items): Items {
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
  if (first[0] && isBlock(first[0])) return scope.run({ ...scope, args: argumentsOf(scope, rest) }, first[0].inner);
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
