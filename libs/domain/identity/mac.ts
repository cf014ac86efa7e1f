import { invalid } from '#contracts';

function hexDigits(text: string): string | undefined {
  if (/^[0-9a-f]{12}$/.test(text)) return text;
  if (/^[0-9a-f]{4}([.:-][0-9a-f]{4}){2}$|^[0-9a-f]{6}[:-][0-9a-f]{6}$/.test(text)) return text.replace(/[.:-]/g, '');
  if (!/^[0-9a-f]{1,2}([ .:-][0-9a-f]{1,2}){5}$/.test(text)) return undefined;
  return text
    .split(/[ .:-]/)
    .map((octet) => octet.padStart(2, '0'))
    .join('');
}

/** Any usual spelling of a MAC address, in lower case with colons. */
export function normalizeMac(text: string, field = 'bootMACAddress'): string {
  const digits = hexDigits(text.trim().toLowerCase());
  if (!digits) throw invalid(field, `${JSON.stringify(text)} is not a MAC address, such as 52:54:00:ab:cd:ef`);
  if (/^(0+|f+)$/.test(digits)) throw invalid(field, `${text.trim()} is a placeholder: leave the field empty`);
  return digits.match(/../g)!.join(':');
}
