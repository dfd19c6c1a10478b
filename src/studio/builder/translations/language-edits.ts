/** Changes to a form's languages. None of them changes the language that a text is taken to be in. */
import type { Format } from '../../../definition/format.ts';
import type { Edit } from '../../../editing/document/index.ts';
import { PIPE } from '../../../engine/pipe.ts';
import { canonical, localesOf, tagIn } from '../settings/words.ts';
import { entriesOf, isSet, scalarOf } from '../settings/written.ts';
import { isMap, listOf } from '../values.ts';
import { replaceWords, textsOf } from './texts.ts';

const PATH = ['locales'];

/** Where the file lists a locale, which may be spelled another way, or twice. */
function indexOf(form: unknown, locale: string): number {
  const tags = listOf(entriesOf(form).locales).map(scalarOf);
  return tags.findIndex((tag) => canonical(tag) === locale);
}

/** Tests that are sent in a language follow it, or go back to the main one. */
function retargetTests(form: unknown, from: string, to?: string): Edit[] {
  return listOf(entriesOf(form).tests).flatMap((test, index): Edit[] => {
    if (canonical(scalarOf(entriesOf(test).locale)) !== from) return [];
    const path = ['tests', index, 'locale'];
    return [to ? { op: 'set', path, value: to } : { op: 'remove', path }];
  });
}

export function addLanguage(form: unknown, locale: string): Edit[] {
  const { length } = listOf(entriesOf(form).locales);
  if (length > 0) return [{ op: 'insert', path: [...PATH, length], value: locale }];
  return [{ op: 'set', path: PATH, value: [...localesOf(form), locale] }];
}

/** Says which language a form with only one is written in. */
export function renameLanguage(form: unknown, format: Format, to: string): Edit[] {
  const [from = 'en'] = localesOf(form);
  const texts = textsOf(form, format).flatMap((text) => {
    const tag = tagIn(entriesOf(text.value), from);
    return tag === undefined ? [] : replaceWords(text, entriesOf(text.value)[tag], form);
  });
  return [...texts, ...retargetTests(form, from, to), { op: 'set', path: PATH, value: [to] }];
}

/** Plain text is in the main language, so it is marked as such before another takes that place. */
export function moveLanguage(form: unknown, format: Format, locale: string, place: number): Edit[] {
  const locales = localesOf(form);
  const [main = 'en'] = locales;
  const order = locales.filter((each) => each !== locale).toSpliced(place, 0, locale);
  const marks = (order[0] === main ? [] : textsOf(form, format)).flatMap((text) => {
    const hasWords = /\p{L}/u.test(scalarOf(text.value).replace(PIPE, ''));
    return hasWords && !text.control.mayStayPlain ? replaceWords(text, { [main]: text.value }, form) : [];
  });
  return [...marks, { op: 'set', path: PATH, value: order }];
}

/** Not for the main language. A text that has no other keeps its words, so that no question goes blank. */
export function removeLanguage(form: unknown, format: Format, locale: string): Edit[] {
  const left = localesOf(form).filter((each) => each !== locale);
  const dropped: Edit[] = [];
  const edits = textsOf(form, format).flatMap((text): Edit[] => {
    const { value, path, control } = text;
    if (!isMap(value)) return [];
    const tag = tagIn(value, locale);
    const kept = Object.entries(value).filter(([each, words]) => each !== tag && isSet(words));
    const isMessage = control.builtIn !== undefined;
    if (kept.length === 0 && tag !== undefined) {
      if (!isMessage) return replaceWords(text, value[tag], form);
      dropped.push({ op: 'remove', path });
      return [];
    }
    const main = tagIn(value, left[0]!);
    if (kept.length === 1 && kept[0]![0] === main && (!isMessage || left.length === 1))
      return replaceWords(text, value[main], form);
    return tag === undefined ? [] : [{ op: 'set', path, value: Object.fromEntries(kept) }];
  });
  const isAllDropped =
    dropped.length > 0 && dropped.length === Object.keys(entriesOf(entriesOf(form).messages)).length;
  return [
    ...edits,
    ...(isAllDropped ? [{ op: 'remove' as const, path: ['messages'] }] : dropped),
    ...retargetTests(form, locale),
    { op: 'remove', path: left.join() === 'en' ? PATH : [...PATH, indexOf(form, locale)] },
  ];
}
