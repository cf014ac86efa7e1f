/** Each item under every one of its keys. */
export function groupBy<T>(items: Iterable<T>, keysOf: (item: T) => string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items)
    for (const key of keysOf(item)) (groups.get(key) ?? groups.set(key, []).get(key)!).push(item);
  return groups;
}
