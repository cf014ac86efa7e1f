export { decodeChunks, decodeText } from './decode.js';
export { JSON_COMMENT, lineOfJsonComment } from './json-comment.js';
