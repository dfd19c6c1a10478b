import type { AnswerType, AnswerTypes } from '../engine/answer-type.ts';
import type { FieldType } from '../engine/form.ts';
import { boolean, consent } from './boolean/answer.ts';
import { multiselect, select } from './choice/answer.ts';
import { date } from './date/answer.ts';
import { number } from './number/answer.ts';
import { nps, satisfaction, scale } from './scale/answer.ts';
import { email, tel, text, textarea, url } from './text/answer.ts';

/** Each is exported under its type's name, which is how a page's bundle picks the ones it needs. */
export const ANSWER_TYPES: AnswerTypes = {
  text,
  textarea,
  email,
  url,
  tel,
  number,
  scale,
  satisfaction,
  nps,
  select,
  multiselect,
  boolean,
  consent,
  date,
  note: undefined,
} satisfies Record<FieldType, AnswerType | undefined>;
