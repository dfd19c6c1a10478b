import type { FieldDefinition } from '../syntax/readers/field-keys.ts';
import type { FieldType } from '../engine/form.ts';
import { boolean, consent } from './boolean/define.ts';
import { calculated } from './calculated/define.ts';
import { multiselect, select } from './choice/define.ts';
import { date, datetime, time } from './date/define.ts';
import { file } from './file/define.ts';
import { group } from './group/define.ts';
import { hidden } from './hidden/define.ts';
import { matrix } from './matrix/define.ts';
import { note } from './note/define.ts';
import { number } from './number/define.ts';
import { ranking } from './ranking/define.ts';
import { repeat } from './repeat/define.ts';
import { nps, satisfaction, scale } from './scale/define.ts';
import { email, tel, text, textarea, url } from './text/define.ts';

/** How each type is written in a definition. */
export const fieldDefinitions = {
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
  note,
  group,
  repeat,
} satisfies Record<FieldType, FieldDefinition>;
