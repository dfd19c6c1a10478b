/** What a `format` asks of its field's value, and of the texts that pipe it. */
import type { Field, Text } from '../../engine/form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { placeIn } from '../../syntax/expression/position.ts';
import { code } from '../../syntax/phrases.ts';
import type { Place, Report } from '../../syntax/report.ts';
import { findEntry, type Viewpoint } from './outline.ts';
import { MAX_MISTAKES, scalarsOf } from './pipes.ts';
import { versionsOf } from './texts.ts';
import { NOUNS, type Type } from './types.ts';

export function checkFormat(field: Field<Text>, { kind }: Type, report: Report): void {
  if (!('format' in field) || kind === 'number') return;
  const message = `\`format\` is for a number, but ${code(field.key)} is ${NOUNS[kind]}`;
  const fix = `remove it${kind === 'text' ? ', or put the value in `number(…)`' : ''}`;
  report.error(report.placeOf(field, 'format'), message, fix);
}

/** A sign that the text has beside a pipe, and that the field's format adds too. */
function doubledSign(
  text: string,
  { 0: pipe, index }: RegExpExecArray,
  field?: Field<Text>,
): string | undefined {
  const format = field && 'format' in field ? field.format : undefined;
  const beside = text.slice(Math.max(index - 2, 0), index) + text.slice(index + pipe.length).slice(0, 2);
  if (format?.currency) return /\p{Sc}/u.exec(beside)?.[0];
  return format?.percent && /[%％٪]/.exec(beside)?.[0];
}

export function warnOfDoubledSigns(
  words: Text | undefined,
  place: Place,
  view: Viewpoint,
  report: Report,
): void {
  for (const text of versionsOf(words)) {
    let warnings = 0;
    for (const match of text.matchAll(PIPE)) {
      const sign = doubledSign(text, match, findEntry(match[1]!, view)?.field);
      if (!sign) continue;
      const message = `${code(match[0])} shows its own sign, so there would be two`;
      const [node] = scalarsOf(text, place);
      report.warn(
        node ? placeIn(node, match.index, report) : place,
        message,
        `remove the ${code(sign)} beside it`,
      );
      if (++warnings === MAX_MISTAKES) break;
    }
  }
}
