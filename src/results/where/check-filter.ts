import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { versionsIn, type Filter } from '../filter.ts';
import { compileWhere, type Where } from './compile.ts';

const LISTED = 10;

function mustHave(name: string, wanted: string[], known: string[]): void {
  const unknown = wanted.find((each) => !known.includes(each));
  if (unknown === undefined) return;
  const listed = [...new Set(known)].slice(0, LISTED).join(', ');
  throw new Refusal(400, `The form has no ${name} “${unknown}” to filter by. It has: ${listed}.`);
}

/** Refuses what `parseFilter` cannot know to be faulty without the form. `versions` has the live one first. */
export function checkFilter(versions: Definition[], filter: Filter): Where | undefined {
  const { from, to, locale, where, timezone } = filter;
  if (from && to && from > to)
    throw new Refusal(400, `The filter “from” is ${from}, which is after “to”, ${to}. Swap them.`);
  mustHave(
    'language',
    locale ? [locale] : [],
    versions.flatMap(({ locales }) => locales),
  );
  mustHave(
    'version',
    versionsIn(filter) ?? [],
    versions.map(({ version }) => version),
  );
  return where ? compileWhere(versions, where, timezone) : undefined;
}
