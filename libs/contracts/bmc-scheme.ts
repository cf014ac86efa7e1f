/** `name:623` is a host and its port, and `fe80::1` an IPv6 address; any other word before a colon is a scheme. */
const BARE_SCHEME = /^(?![\da-f]{1,4}:)([a-z][a-z\d+-]*):(?!\d*(?:[/?#]|$))/i;

/** Metal3 reads `ipmi:192.0.2.1` as `ipmi://192.0.2.1`. Any other text is returned as it is. */
export const withSlashes = (address: string): string => address.replace(BARE_SCHEME, '$1://');
