/** Whether a word is in a list with spaces or line breaks between. For a call's few look-ups, this beats building a set. */
export function isListed(word: string, list: string): boolean {
  return word !== '' && !word.includes(' ') && ` ${list.replaceAll('\n', ' ')} `.includes(` ${word} `);
}
