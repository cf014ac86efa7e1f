const octets = (n: number): number[] => [(n >> 16) & 255, (n >> 8) & 255, n & 255];

/** A CSV file of hosts STEM-0 and up. Files with another `block` share no address. */
export function fleetFile(stem: string, block: number, hosts: number, note = ''): string {
  const rows = Array.from({ length: hosts }, (_, n) => {
    const mac = [2, block, 0, ...octets(n)].map((octet) => octet.toString(16).padStart(2, '0')).join(':');
    return `${stem}-${n},ipmi://[2001:db8:${block}::${octets(n).join(':')}],${mac},${note}\n`;
  });
  return `name,bmc,mac,annotations.note\n${rows.join('')}`;
}
