import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { UnreadableError } from './findings.js';

function encodingOf(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString('hex');
  // Text in any other encoding has no NUL. `utf-16` finds the byte order itself.
  if (mark === 'fffe' || mark === 'feff' || bytes.subarray(0, 64).includes(0)) return 'utf-16';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** The text of a file, with plain line ends and no byte-order mark. */
export function decode(bytes: Buffer): string {
  const text = iconv.decode(bytes, encodingOf(bytes));
  if (text.includes('\0')) throw new UnreadableError('it is neither text nor an xlsx workbook');
  return text.replace(/\r\n?/g, '\n');
}
