import { navigate, useSearch } from 'wouter/use-browser-location';

export type Params = Partial<Record<string, string>>;

export function withParams(path: string, params: Params): string {
  const given = Object.entries(params).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

const parse = (search: string): Params =>
  Object.fromEntries([...new URLSearchParams(search)].filter(([, value]) => value !== ''));

/** A view's state lives in its URL. Changing a filter goes back to the first page. */
export function useParams(): [Params, (changes: Params) => void] {
  const change = (changes: Params): void =>
    navigate(withParams(location.pathname, { ...parse(location.search), page: undefined, ...changes }), {
      replace: true,
    });
  return [parse(useSearch()), change];
}

/** The choice that a parameter names, if it names one. */
export const oneOf = <T extends string>(choices: readonly T[], text: string | undefined): T | undefined =>
  choices.find((choice) => choice === text);

export const hostPath = (id: string): string => `/hosts/${id}`;
export const claimPath = (id: string): string => `/claims/${id}`;
