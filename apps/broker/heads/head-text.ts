import { Head } from '#contracts';

export const textOf = ({ position, hash }: Head): string => `${position}:${hash}`;

/** Nothing if the text is damaged. */
export function headOf(text: string): Head | undefined {
  const [position, hash] = text.trim().split(':');
  return Head.safeParse({ position: Number(position), hash }).data;
}

/** A database's identity, as part of a file's name or a ConfigMap's key. */
export const keyOf = (identity: string): string => identity.replaceAll('/', '-');
