/** Each letter, then those that often follow it in English and in code. */
const followers = `abcdfgiklmnprstuvwxy baeijlorsuy cacehiklorstu dabdeilorsu eabcdefgilmnpqrstvwxy faefilortuy gaeghilnorsu
  haeiortu iabcdefglmnoprstvxz jeos kaeis ladeilostuy mabeimlopsu nacdefgiklnopstuvy oabcdfgijklmnoprstuvwx paehilmoprstu
  qlu racdefgiklmnorstuvy sacehiklopqstuy tacehilmoprstuy uabcdefgilmnprst vaeio waehinors xaceipt ymnps zeo`;

const rows = followers.replaceAll('\n  ', ' ').split(' ');

const isUsual = (pair: string): boolean => !!rows[pair.charCodeAt(0) - 97]?.includes(pair.slice(1), 1);

/** Words, as camelCase and digits divide them. */
export function piecesOf(text: string): string[] {
  return text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
}

/** The share of neighbouring characters that no name would put side by side. A name scores under 0.2, and noise over 0.5. */
export function oddness(text: string): number {
  let [odd, all] = [0, 0];
  for (const run of text.split(/[^A-Za-z\d]+/)) {
    let previous = '';
    for (const piece of piecesOf(run)) {
      const isNumber = piece < 'A';
      const joinsWords = !isNumber && previous >= 'A' && Math.min(previous.length, piece.length) > 2;
      if (previous && !joinsWords) odd++;
      const letters = isNumber ? '' : piece.toLowerCase();
      for (let at = 2; at <= letters.length; at++) if (!isUsual(letters.slice(at - 2, at))) odd++;
      previous = piece;
    }
    all += Math.max(0, run.length - 1);
  }
  return all && odd / all;
}

/** Whether a word, or a part of it, was made by a generator and not by a person. The shorter it is, the odder it must be. */
export function looksRandom(word: string): boolean {
  if (word.length < 8) return false;
  const isHex = /[\da-f]{16}|[\da-f]{8}(?:-[\da-f]{4}){3}/i.test(word) && /\d[a-f]|[a-f]\d/i.test(word);
  const isOdd = (part: string): boolean => oddness(part) >= (part.length < 12 ? 0.55 : part.length < 16 ? 0.45 : 0.35);
  return isHex || isOdd(word) || (word.match(/[A-Za-z\d]{10,}/g) ?? []).some(isOdd);
}
