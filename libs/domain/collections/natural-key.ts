/** Sorts the values of a label: numbers in a value sort as numbers, and no value comes last. */
export const naturalKey = (value: string | undefined): string =>
  value === undefined ? '~' : `=${value.replace(/\d+/g, (digits) => digits.padStart(8, '0'))} ${value}`;
