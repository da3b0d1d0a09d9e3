// Readers for the manifests that are a line an entry. A line that they do not understand is kept as it is.

function linesOf(text: string, comment: RegExp): string[] {
  return text
    .split(/\r\n|[\r\n]/)
    .map((line) => line.replace(comment, '').trimEnd())
    .filter(Boolean);
}

const hashComment = /(?:^|\s)#.*/;

export function readRequirements(text: string): string[] {
  return linesOf(text, hashComment).map((line) => line.trim());
}

/** A number, or a string with nothing to work out in it. */
const literal = /(?:\d+|"[^"$#\\]*"|'[^'\\]*'),?$/;

/**
 * A manifest that is a program counts whole, but for its comment lines and the values in lines that only give the
 * project's own version or description. `metadata` matches such a line up to its value.
 */
export function programReader(comment: RegExp, metadata?: RegExp): (text: string) => { code: string } {
  const withoutMetadata = (line: string): string => {
    const start = line.replace(literal, '');
    return metadata?.test(start) ? start : line;
  };
  return (text) => ({ code: linesOf(text, comment).map(withoutMetadata).join('\n') });
}

/** go.mod and go.work: what follows each directive, whether it stands alone or in a block. */
export function readGoModule(text: string): Record<string, string[]> {
  const directives = new Map<string, string[]>();
  let block: string | undefined;
  for (const line of linesOf(text, /\/\/.*/)) {
    const words = line.trim().split(/\s+/);
    const opened = /^\s*(\w+)\s*\($/.exec(line)?.[1];
    if (opened || words.join(' ') === ')') block = opened;
    else {
      const [name = '', ...rest] = block ? [block, ...words] : words;
      directives.set(name, [...(directives.get(name) ?? []), rest.join(' ')]);
    }
  }
  return Object.fromEntries(directives);
}

/** setup.cfg: the lines of each key of each section. An indented line continues a value. */
export function readIni(text: string): Record<string, unknown> {
  const sections = new Map<string, Map<string, string[]>>();
  let section = new Map<string, string[]>();
  let values: string[] = [];
  for (const line of linesOf(text, /^\s*[#;].*/)) {
    const [, heading, key, value = line] = /^\[(.+)\]$|^([^\s=:][^=:]*)[=:](.*)/.exec(line) ?? [];
    if (heading) {
      section = sections.get(heading) ?? new Map();
      sections.set(heading, section);
    } else if (key) {
      values = [];
      section.set(key.trim().replaceAll('-', '_'), values);
    } else if (section.size === 0 || !/^\s/.test(line)) throw new Error('This is not INI.');
    if (!heading && value) values.push(value.trim());
  }
  return Object.fromEntries([...sections].map(([name, keys]) => [name, Object.fromEntries(keys)]));
}
