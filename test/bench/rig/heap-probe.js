// Loaded into a broker with --import and --expose-gc: on SIGUSR2 it prints the heap that is left after collection.
process.on('SIGUSR2', () => {
  globalThis.gc();
  globalThis.gc();
  console.log(`heap ${process.memoryUsage().heapUsed}`);
});
