export { ANSWER_TYPES } from './types.ts';
