import type { AnswerType, AnswerTypes } from '../engine/answer-type.ts';
import type { FieldType } from '../engine/form.ts';
import { boolean, consent } from './boolean/answer.ts';
import { calculated } from './calculated/answer.ts';
import { multiselect, select } from './choice/answer.ts';
import { date, datetime, time } from './date/answer.ts';
import { file } from './file/answer.ts';
import { hidden } from './hidden/answer.ts';
import { matrix } from './matrix/answer.ts';
import { number } from './number/answer.ts';
import { ranking } from './ranking/answer.ts';
import { repeat } from './repeat/answer.ts';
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
  time,
  datetime,
  matrix,
  ranking,
  file,
  hidden,
  calculated,
  repeat,
  note: undefined,
  group: undefined,
} satisfies Record<FieldType, AnswerType | undefined>;
