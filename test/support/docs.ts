import { readFileSync } from 'node:fs';

/** The text of each fenced block of one language in a Markdown page. */
export function blocks(page: string, language: string): string[] {
  return [...readFileSync(page, 'utf8').matchAll(/^```(\w*)\n(.*?)\n```$/gms)]
    .filter((match) => match[1] === language)
    .map((match) => match[2]);
}
