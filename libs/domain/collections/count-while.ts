/** How many items pass a test that holds for a start of the list and for none after. It takes logarithmic time. */
export function countWhile<T>(items: ArrayLike<T>, test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}
