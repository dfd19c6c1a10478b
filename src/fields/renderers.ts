import type { FieldType } from '../engine/form.ts';
import type { FieldRenderer } from '../markup/question.ts';
import { boolean, consent } from './boolean/render.ts';
import { calculated } from './calculated/render.ts';
import { multiselect, select } from './choice/render.ts';
import { date, datetime, time } from './date/render.ts';
import { file } from './file/render.ts';
import { group } from './group/render.ts';
import { hidden } from './hidden/render.ts';
import { matrix } from './matrix/render.ts';
import { note } from './note/render.ts';
import { number } from './number/render.ts';
import { ranking } from './ranking/render.ts';
import { repeat } from './repeat/render.ts';
import { nps, satisfaction, scale } from './scale/render.ts';
import { email, tel, text, textarea, url } from './text/render.ts';

export const RENDERERS = {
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
} satisfies Record<FieldType, FieldRenderer>;
