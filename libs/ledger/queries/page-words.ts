import { invalid } from '#contracts';

export const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
export const NAME = '\\S+';
export const NUMBER = '\\d{1,15}';

/** The words of a page's key, each of which must match its pattern. None on the first page. */
export function pageWords(page: string | undefined, ...patterns: string[]): string[] {
  if (page === undefined) return [];
  if (!new RegExp(`^${patterns.join(' ')}$`).test(page)) throw invalid('page', "is not this list's next");
  return page.split(' ');
}
