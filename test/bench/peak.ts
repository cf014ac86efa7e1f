/** Makes a Node process say, as it ends, the most memory that it had. */
export const TELL_PEAK = [
  '--import',
  'data:text/javascript,process.on("exit",()=>console.error("peak KiB",process.resourceUsage().maxRSS))',
];

/** In MiB. */
export const peakOf = (output: string): number => Number(/peak KiB (\d+)/.exec(output)![1]) / 1024;
