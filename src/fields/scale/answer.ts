import type { AnswerType } from '../../engine/answer-type.ts';
import { numberSchema, readNumber } from '../number/answer.ts';

export const scale: AnswerType<number, 'scale' | 'satisfaction' | 'nps'> = {
  schema: (field) => ({ ...numberSchema(field), multipleOf: field.step ?? 1 }),
  read: readNumber,
};

export { scale as nps, scale as satisfaction };
