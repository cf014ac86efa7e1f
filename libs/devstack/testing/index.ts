export { makeCertificate } from './certificate.js';
export { describeWith, KUBERNETES } from './optional-programs.js';
export { tempDirs } from './temp-dirs.js';
