/** How an option with a `capacity` shows what it has left. `island/features/places.ts` keeps it up to date. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { placeOf } from '../engine/form.ts';
import { optionMark, type PlaceMark } from '../engine/vacancies.ts';
import type { Question } from './question.ts';

export function markOf({ field, slot, view }: Question, value: string): PlaceMark | undefined {
  const option = field.options?.[placeOf(field.options, value)];
  return option && optionMark(view.places, slot, option);
}

/** It is inside the label, so a screen reader and a browser's agent get it with the option's name. */
export function markElement({ state, text }: PlaceMark): Element {
  return h('span.aw-left', { dataState: state }, ` ${text}`);
}
