/** What a survey sets for itself as a whole: calculated values and endings. */
import { behaviour, content, type YamlMap } from '../imported.ts';
import { calculation, expressionOf } from './calculations.ts';
import type { Namespace } from './namespace.ts';
import { takeKey } from './question.ts';
import { showIf } from './rules.ts';
import type { SourceObject } from './source-object.ts';
import { asHtml, setText } from './text.ts';

const NOW_STORED = 'a calculated value is now stored with the answers';

function startValue(name: string, place: string, scope: Namespace): YamlMap {
  const { ledger, limits } = scope.survey;
  limits.spend('questions, notes and panels');
  return ledger.track<YamlMap>({ key: takeKey(name, scope), type: 'calculated', display: 'hidden' }, place);
}

/** They have no place yet: `arrange` gives each one. */
export function addCalculatedValues(source: SourceObject, scope: Namespace): void {
  const { ledger, counts, setters } = scope.survey;
  for (const each of source.list(['calculatedValues'])) {
    const field = startValue(each.name, each.place, scope);
    counts.questions++;
    const text = each.string('expression');
    const own = text ? [{ value: text, property: 'expression', place: each.place }] : [];
    const all = [...own, ...(setters.get(each.name.toLowerCase()) ?? [])];
    setters.delete(each.name.toLowerCase());
    scope.declare(
      each.name,
      calculation(field, scope, { text: expressionOf(all, '', field, scope), rules: all.length }),
    );
    if (!each.flag('includeIntoResult')) ledger.lose(field, behaviour(NOW_STORED));
    each.reportUnread(field, ledger);
  }
  // What is left sets a variable, or a part of an answer.
  for (const rules of setters.values()) {
    const [{ name, place }] = rules as [(typeof rules)[number]];
    if (scope.find(name.replace(/[.[].*/, '')).length > 0) {
      for (const rule of rules) {
        ledger.lose({}, behaviour('a trigger that sets a part of an answer was left out', name), rule.place);
        ledger.countRule('calculations');
      }
      continue;
    }
    const field = startValue(name, place, scope);
    ledger.added.questions.add(field);
    scope.declare(
      name,
      calculation(field, scope, { text: expressionOf(rules, '', field, scope), rules: rules.length }),
    );
  }
}

export function addEndings(form: YamlMap, source: SourceObject, scope: Namespace): void {
  const { ledger, later } = scope.survey;
  const endings: YamlMap[] = [];
  const add = (from: SourceObject, key: string, given: unknown): void => {
    const text = from === source ? undefined : from.string('expression');
    if (given === undefined || (from !== source && !text)) return;
    const ending = ledger.track<YamlMap>({}, from.place);
    endings.push(ending);
    // An ending that lost its condition would shadow those after it.
    const drop = (): unknown => endings.splice(endings.indexOf(ending), 1);
    const ifLost = 'an ending was left out, with its condition';
    if (text) showIf({ text, property: 'expression', subject: ending, scope, ifLost }, drop);
    setText(ending, key, key === 'text' ? asHtml(given) : given, scope);
  };
  for (const each of source.list(['navigateToUrlOnCondition'])) add(each, 'redirect', each.get('url'));
  add(source, 'redirect', source.get('navigateToUrl'));
  for (const each of source.list(['completedHtmlOnCondition'])) add(each, 'text', each.get('html'));
  add(source, 'text', source.get('completedHtml'));
  later.push(() => {
    const last = endings.findIndex(({ when }) => !when);
    for (const ending of last < 0 ? [] : endings.splice(last + 1))
      ledger.lose(ending, content('an ending that an earlier one always replaces was left out'));
    if (endings.length > 0) form.thanks = endings;
  });
}
