/** The bar's controls for what is known of every submission. Each shows what was typed, even if that is faulty. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Definition } from '../../engine/form.ts';
import { CHANNELS, OUTCOMES, STATUSES } from '../../engine/submission.ts';
import { languageName } from '../../i18n/language-name.ts';
import type { FilterKey } from '../../results/filter.ts';
import { hasOutcomes, OUTCOME_NAMES } from '../../results/outcomes.ts';
import { hasIncomplete } from '../../store/submissions/by-outcome.ts';
import { capitalised, inputField, selectField, type SelectOption } from '../controls.ts';
import type { FormVisit } from '../route.ts';
import { versionOptions } from './version-options.ts';

export type Typed = Partial<Record<FilterKey, string>>;

const STATUS_OPTIONS: SelectOption[] = [['', 'Not spam'], ...capitalised(STATUSES), ['all', 'All']];

export const controlId = (key: string): string => `filter-${key}`;

/** Left blank, a summary counts only complete submissions. */
function outcomeOptions(usual: string): SelectOption[] {
  return (['all', ...OUTCOMES] as const).map((value) => [
    value === usual ? '' : value,
    value === 'all' ? 'Any' : OUTCOME_NAMES[value],
  ]);
}

export async function factFields(
  visit: FormVisit,
  path: string,
  versions: Definition[],
  typed: Typed,
  faults: Typed,
): Promise<Element[]> {
  const { db, form } = visit;
  const labelling = (name: FilterKey, label: string): Parameters<typeof inputField>[0] => ({
    name,
    label,
    id: controlId(name),
    error: faults[name],
  });
  function menu(name: FilterKey, label: string, options: SelectOption[], chosen = typed[name]): Element {
    const isOffered = !chosen || options.some(([value]) => value === chosen);
    return selectField(labelling(name, label), isOffered ? options : [...options, [chosen, chosen]], chosen);
  }
  /** Nothing where there is no choice to make. */
  function rare(name: FilterKey, label: string, options: SelectOption[]): Child {
    return options.length > 1 || typed[name] ? menu(name, label, [['', 'Any'], ...options]) : null;
  }
  function day(name: 'from' | 'to', label: string): Element {
    // A date control would drop what is written in any other way.
    const fits = !faults[name] && /^(\d{4}-\d\d-\d\d)?$/.test(typed[name] ?? '');
    return inputField(labelling(name, label), { type: fits ? 'date' : 'text', value: typed[name] });
  }
  const usual = path === '/summary' ? 'complete' : 'all';
  const hasOutcome = !!typed.outcome || hasOutcomes(form.definition) || (await hasIncomplete(db, form.id));
  const locales = [...new Set(versions.flatMap((each) => each.locales))];
  const zone = { value: typed.timezone, placeholder: 'UTC', autoCapitalize: 'off', spellCheck: 'false' };
  return [
    h('div.row', day('from', 'From'), day('to', 'To'), inputField(labelling('timezone', 'Time zone'), zone)),
    h(
      'div.row',
      menu('status', 'Status', STATUS_OPTIONS),
      hasOutcome
        ? menu('outcome', 'Outcome', outcomeOptions(usual), typed.outcome === usual ? '' : typed.outcome)
        : null,
      menu('channel', 'Channel', [['', 'Any'], ...capitalised(CHANNELS)]),
      rare(
        'language',
        'Language',
        locales.map((locale) => [locale, languageName(locale)]),
      ),
      rare('version', 'Version', await versionOptions(visit, versions)),
    ),
  ];
}
