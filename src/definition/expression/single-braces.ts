/** Other tools pipe with `{key}` or `${key}`. Here that is plain text, so a panel would get it in place of an id. */
import type { Text } from '../../engine/form.ts';
import { OUTCOME_PIPE } from '../../engine/outcome.ts';
import { BRACES } from '../../engine/pipe.ts';
import { placeIn } from '../../syntax/expression/position.ts';
import { code } from '../../syntax/phrases.ts';
import type { Place, Report } from '../../syntax/report.ts';
import { hasAnswer, type Outline, type OutlineField } from './outline.ts';
import { MAX_MISTAKES, scalarsOf } from './pipes.ts';
import { versionsOf } from './texts.ts';

const SINGLE_BRACES = /\$?\{\s*(outcome\(\)|[\p{L}_][\p{L}\p{M}\p{N}_]*)(\.[^\s{}]+)?\s*\}/gu;

const indexes = new WeakMap<Outline, Map<string, OutlineField>>();

/** In any letter case, as a panel's instructions often spell an id in capitals. */
function entryNamed(name: string, outline: Outline): OutlineField | undefined {
  if (!indexes.has(outline)) {
    const named = outline.entries.filter(({ field }) => field.key && hasAnswer(field));
    indexes.set(outline, new Map(named.map((entry) => [entry.field.key.toLowerCase(), entry])));
  }
  return indexes.get(outline)!.get(name.normalize().toLowerCase());
}

function pipeMeant([, name, row = '']: RegExpExecArray, outline: Outline): string | undefined {
  if (name === OUTCOME_PIPE) return name;
  const field = entryNamed(name!, outline)?.field;
  return field && field.key + (field.rows ? row : '');
}

export function warnOfSingleBraces(
  words: Text | undefined,
  place: Place,
  { outline, report }: { outline: Outline; report: Report },
  takesPipes: boolean,
): void {
  for (const text of versionsOf(words)) {
    let warnings = 0;
    for (const match of text.replace(BRACES, (pipe) => '-'.repeat(pipe.length)).matchAll(SINGLE_BRACES)) {
      const meant = pipeMeant(match, outline);
      if (!meant) continue;
      const message = `${code(match[0])} stays as it is written, and no answer takes its place`;
      const fix = takesPipes
        ? `write ${code(`{{ ${meant} }}`)}`
        : 'remove it, as this text cannot show an answer';
      const places = scalarsOf(text, place).map((node) => placeIn(node, match.index, report));
      for (const each of places.length > 0 ? places : [place]) report.warn(each, message, fix);
      if (++warnings === MAX_MISTAKES) break;
    }
  }
}
