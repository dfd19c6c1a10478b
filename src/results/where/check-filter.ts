import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { versionsIn, type Filter } from '../filter.ts';
import { checkField } from './check-field.ts';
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
  checkField(versions, filter);
  return where ? compileWhere(versions, where, timezone) : undefined;
}

/** Why a `where` that fits only earlier versions may miss what comes in now. */
export function outgrown(versions: Definition[], { where, timezone }: Filter): string | undefined {
  if (!where || versions.length < 2) return undefined;
  try {
    compileWhere(versions.slice(0, 1), where, timezone);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `This fits earlier versions of the form, but not the live one. ${error.message}`;
  }
}
