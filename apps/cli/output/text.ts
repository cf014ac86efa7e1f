/** Characters that control a terminal or reorder the text around them. */
const CONTROL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NAMED: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Escapes control characters, so that untrusted text is safe to print on one line. */
export const plain = (text: string): string => text.replace(CONTROL, (found) => NAMED[found] ?? unicodeEscape(found));

/** Like `plain`, but keeps line breaks. */
export const plainLines = (text: string): string => text.split('\n').map(plain).join('\n');

/** Quotes a word for a shell. */
export const quoted = (word: string): string =>
  /^[\w./:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export const counted = (amount: number, thing: string): string => `${amount} ${thing}${amount === 1 ? '' : 's'}`;

/** An RFC 3339 time in UTC, to the second, in a form that `--since` takes back. */
export const shortTime = (time: string): string => `${time.slice(0, 19)}Z`;

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
] as const;

/** How far a time is from now, roughly, such as 5m or 3d. */
export function age(time: string, now = Date.now()): string {
  const seconds = Math.abs(now - Date.parse(time)) / 1000;
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ['s', 1];
  return `${Math.round(seconds / size)}${unit}`;
}
