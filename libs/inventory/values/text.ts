/** A value cannot be read. The message says why, and the caller adds where. */
export class BadValue extends Error {}

const BLANK = /^(|-+|[–—?]|#?n\/a|n\.?a\.?|none|null|nil|nan|unknown|tbd|\\N|\((blank|none|null|empty)\)|<none>)$/i;

/** Whether this is one of the ways in which people leave a field empty. */
export const isBlank = (text: string): boolean => BLANK.test(text);

/** Matches the placeholders that count as blank in other fields. As a status they must not be taken to mean free. */
export const unknownStatusIn = (text: string): string | undefined => /^(unknown|tbd|\?)$/i.exec(trimmed(text))?.[0];

/** Trims white space, and removes the zero-width characters that come with text pasted from a web page. */
export const trimmed = (text: string): string => text.replace(/[\u200b\u2060\ufeff]/g, '').trim();

/** Normalizes a title or a key, ignoring case and punctuation. */
export const plainKey = (title: string): string =>
  title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export const quoted = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

const YES = /^(true|yes|y|on|x|1|wahr|vrai|ja|oui)$/i;
const NO = /^(false|no|n|off|0|falsch|faux|nein|non)$/i;

export const isFlag = (text: string): boolean => YES.test(text) || NO.test(text);

export function readFlag(text: string): boolean {
  if (!isFlag(text)) throw new BadValue(`${quoted(text)} is neither true nor false`);
  return YES.test(text);
}

/** Whether this is scientific notation, which a spreadsheet makes of a long run of digits. */
export const isScientific = (text: string): boolean => /^\d([.,]\d+)?e\+\d+$|^\d[.,]\d+e\d+$/i.test(text);

export const lostDigits = (text: string): BadValue =>
  new BadValue(
    `a spreadsheet took this for a number and made it ${quoted(text)}, so digits are lost. Format the column as text, and enter it again`,
  );
