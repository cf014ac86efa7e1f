export { type Stack, type StackOptions, startStack, type Transport, transports } from './stack.js';
