export { decodeChunks, decodeText } from './decode.js';
