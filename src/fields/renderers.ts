import type { FieldType } from '../engine/form.ts';
import type { FieldRenderer } from '../render/question.ts';
import { boolean, consent } from './boolean/render.ts';
import { multiselect, select } from './choice/render.ts';
import { date } from './date/render.ts';
import { note } from './note/render.ts';
import { number } from './number/render.ts';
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
  note,
} satisfies Record<FieldType, FieldRenderer>;
