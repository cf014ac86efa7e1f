// Loaded into a broker with --import and --expose-gc: on SIGUSR2 it prints the heap that is left after collection.
process.on('SIGUSR2', () => {
  globalThis.gc();
  globalThis.gc();
  // Typed arrays keep their bytes outside the heap proper.
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  console.log(`heap ${heapUsed + arrayBuffers}`);
});
