/** Each usual name, with the others that the same architecture goes by. Without case or punctuation. */
const OTHER_NAMES = {
  x86_64: ['x8664', 'amd64', 'x64'],
  aarch64: ['arm64'],
  ppc64le: ['ppc64el'],
};

const USUAL_NAMES = new Map(
  Object.entries(OTHER_NAMES).flatMap(([usual, others]) => [usual, ...others].map((name) => [name, usual] as const)),
);

/** An architecture as `uname -m` and Metal3 spell it. One that has no other name is only put into lower case. */
export const usualArch = (text: string): string =>
  USUAL_NAMES.get(text) ?? USUAL_NAMES.get(text.toLowerCase().replace(/[\s_-]/g, '')) ?? text.toLowerCase();

export const isSameArch = (a: string | undefined, b: string | undefined): boolean =>
  a === b || (a !== undefined && b !== undefined && usualArch(a) === usualArch(b));

/** Hardware or a minimum, with its architecture in the usual spelling. */
export const withUsualArch = <T extends { arch?: string }>(value: T | undefined): T | undefined =>
  value?.arch === undefined ? value : { ...value, arch: usualArch(value.arch) };
