/** It starts with a comment, or with brackets and a double quote. Other YAML may have `//` in a value. */
const JSON_START = /^(?:[\s[{]*\/[/*]|\s*[[{][\s[{]*")/;
const COMMENT_START = /(?<![^\s,[\]{}"\d])\/[/*]/;

export const JSON_COMMENT = 'a comment, which JSON does not allow; remove it';

/** The line of the first comment in a text that is meant as JSON, counted from 1. */
export function lineOfJsonComment(text: string): number | undefined {
  if (!JSON_START.test(text) || !COMMENT_START.test(text)) return undefined;
  let [line, isQuoted] = [1, false];
  for (const [token] of text.matchAll(new RegExp(String.raw`\\.|["\n]|${COMMENT_START.source}`, 'g'))) {
    if (token === '\n') line++;
    else if (token === '"') isQuoted = !isQuoted;
    else if (token.startsWith('/') && !isQuoted) return line;
  }
  return undefined;
}
