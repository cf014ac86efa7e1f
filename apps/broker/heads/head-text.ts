import { Head } from '#contracts';

export const textOf = ({ position, hash }: Head): string => `${position}:${hash}`;

/** Nothing if the text is damaged. */
export function headOf(text: string): Head | undefined {
  const [position, hash] = text.trim().split(':');
  return Head.safeParse({ position: Number(position), hash }).data;
}
