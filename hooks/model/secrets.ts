/** What only the project's secret files, the environment and git can tell. No raw value comes out of it. */
export interface Secrets {
  /** The sources of the known values that stand whole in the text, or whose variables are among those named. */
  sourcesIn(text: string, variables: string[], scope: SecretScope): string[];
  /** What the text's credentials are called, known or not. One that is public already is left out. */
  literalsIn(text: string, scope: SecretScope): string[];
  /** A command, with `mark` for each known value. */
  without(text: string, mark: string, scope: SecretScope): string;
  /** A dotenv file's lines, with a placeholder for each value that is not plainly harmless. */
  shownLines(path: string, scope: SecretScope): string[];
  /** Whether git ignores the file, and so does not track it. */
  isIgnored(path: string): boolean;
}

export interface SecretPlace {
  root: string;
  home: string;
  userDir: string;
}

export interface SecretScope {
  place: SecretPlace;
  config: { mask?: boolean | { except?: string[] } };
}

/** `source` is a variable's name, a name `in` a file or a variable, or a kind of token, key or password. */
export const placeholder = (source: string): string => `[hidden: ${source}]`;

/** Code has its own uses for `[hidden: true]`. */
const anyPlaceholder = /\[hidden: (?:[A-Z][A-Z\d_]*|[\w.-]+ in [^\]\n]{1,99}|(?:\w+ )+(?:token|key|password))\]/g;

export function placeholdersIn(text: string): string[] {
  return text.includes('[hidden: ') ? (text.match(anyPlaceholder) ?? []) : [];
}
