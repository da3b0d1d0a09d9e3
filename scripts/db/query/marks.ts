import type { Reader } from './rows.ts';

/** Splits output at each line that holds `word` and the next step's number. What is left of that line is dropped. */
export function markReader(word: string, onMark: (index: number) => void, onText: Reader): Reader {
  let unread = '';
  let last = -1;
  return (chunk) => {
    let text = unread + chunk;
    for (let start = text.indexOf(word); start >= 0 && text.includes('\n', start); start = text.indexOf(word)) {
      const index = Number.parseInt(text.slice(start + word.length, start + word.length + 10), 10);
      // MySQL's statement history shows the marks that have run.
      const isMark = index > last;
      onText(text.slice(0, isMark ? start : start + word.length));
      text = text.slice(isMark ? text.indexOf('\n', start) + 1 : start + word.length);
      if (!isMark) continue;
      last = index;
      onMark(index);
    }
    // A mark may be cut in two. Its first letter appears in it only once.
    const start = text.includes(word) ? text.indexOf(word) : text.lastIndexOf(word.charAt(0));
    const mayBeMark = start >= 0 && word.startsWith(text.slice(start, start + word.length));
    unread = mayBeMark ? text.slice(start) : '';
    onText(mayBeMark ? text.slice(0, start) : text);
  };
}
