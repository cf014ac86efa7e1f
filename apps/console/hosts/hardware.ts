import type { Minimum } from '#contracts';
import { counted, size } from '../ui/format.js';

export const hardwareText = ({ arch, cpus, memoryMiB, diskGiB, gpus }: Minimum = {}): string =>
  [
    arch,
    cpus && counted(cpus, 'CPU'),
    memoryMiB && size(memoryMiB),
    diskGiB && `${size(diskGiB * 1024)} disk`,
    gpus && counted(gpus, 'GPU'),
  ]
    .filter(Boolean)
    .join(' · ');
