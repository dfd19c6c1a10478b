/** What a survey sets for itself as a whole: calculated values, triggers and endings. */
import type { YamlMap } from '../imported.ts';
import { tryTranslating } from '../expressions.ts';
import { namesIn, parseSurveyExpression } from './parse-expression.ts';
import { takeKey } from './question.ts';
import { addVisibility, calculation, restrict, translateRule } from './rules.ts';
import { lineageOf, type Namespace } from './namespace.ts';
import type { SourceObject } from './source-object.ts';
import { asHtml, setText } from './text.ts';
import { not, truthOf } from './operands.ts';

function fieldsNamed(expression: string, scope: Namespace): YamlMap[] {
  const written = tryTranslating(() => namesIn(parseSurveyExpression(expression))) ?? [];
  const names = written.flatMap((name) => [name, name.replace(/[.[].*/, '')]);
  return names.flatMap((name) => scope.resolve(name).slice(0, 1)).map(({ field }) => field);
}

function withDescendants(part: YamlMap): YamlMap[] {
  return [part, ...((part.pages ?? part.fields ?? []) as YamlMap[]).flatMap(withDescendants)];
}

/** A rule may name only earlier fields, so each value goes straight after the last that it needs. */
export function addCalculatedValues(form: YamlMap, source: SourceObject, scope: Namespace): void {
  const { survey } = scope;
  const waiting = new Map<YamlMap, string>();
  for (const each of source.list(['calculatedValues'])) {
    const key = takeKey(each.name, scope);
    const field = survey.ledger.track<YamlMap>({ key, type: 'calculated', display: 'hidden' }, each.place);
    survey.limits.spend('questions, notes and panels');
    survey.counts.questions++;
    scope.declare(each.name, { field, operand: calculation(field, each, scope), outlastsHiding: true });
    if (!each.flag('includeIntoResult')) survey.ledger.lose(field, 'it is now stored with the answers');
    each.reportUnread(field, survey.ledger);
    waiting.set(field, each.string('expression') ?? '');
  }
  const place = (field: YamlMap): void => {
    const expression = waiting.get(field);
    if (!waiting.delete(field)) return;
    const needs = fieldsNamed(expression!, scope);
    needs.forEach(place);
    const last = withDescendants(form).findLast((each) => needs.includes(each));
    // It goes outside any group, whose condition would hide it.
    // A lineage ends with the page's own field or group, the page, and the form.
    const [after, page = (form.pages as YamlMap[])[0]!] = last ? lineageOf(last, survey).slice(-3) : [];
    const fields = page.fields as YamlMap[];
    fields.splice(fields.indexOf(after!) + 1, 0, field);
    survey.parents.set(field, page);
  };
  [...waiting.keys()].forEach(place);
}

/** The old spelling has a question's name, an operator and a value. */
function expressionOf(trigger: SourceObject): string {
  const operator = trigger.string('operator') ?? 'equal';
  const value = operator.endsWith('empty') ? '' : JSON.stringify(trigger.get('value') ?? '');
  return trigger.string('expression') ?? `{${trigger.name}} ${operator} ${value}`;
}

/** Completing early is skipping every page after the one that decides it. */
export function addTriggers(form: YamlMap, source: SourceObject, scope: Namespace): void {
  const { ledger, later } = scope.survey;
  const pages = form.pages as YamlMap[];
  for (const trigger of source.list(['triggers'])) {
    const lose = (message: string): void => ledger.lose(form, message, trigger.place);
    if (!/^complete(trigger)?$/i.test(trigger.string('type') ?? '')) {
      lose(`no equivalent for the trigger ${JSON.stringify(trigger.json)}`);
      continue;
    }
    const text = expressionOf(trigger);
    later.push(() => {
      const value = translateRule(text, { property: trigger.place, subject: form, scope });
      if (!value) return;
      const deciding = new Set(
        fieldsNamed(text, scope).map((field) => pages.indexOf(lineageOf(field, scope.survey).at(-2)!)),
      );
      if (deciding.size !== 1 || deciding.has(-1))
        lose(`\`${text}\` now ends the form only after the last page that it names`);
      for (const page of pages.slice(Math.max(0, ...deciding) + 1)) {
        if (!page.when) ledger.added.conditions.add(page);
        restrict(page, not(truthOf(value)));
      }
    });
  }
}

export function addEndings(form: YamlMap, source: SourceObject, scope: Namespace): void {
  const { ledger, later } = scope.survey;
  const endings: YamlMap[] = [];
  const add = (from: SourceObject, key: string, given: unknown): void => {
    if (given === undefined) return;
    const ending = ledger.track<YamlMap>({}, from.place);
    if (from !== source) addVisibility(ending, from, scope, 'expression');
    setText(ending, key, key === 'text' ? asHtml(given) : given, scope);
    endings.push(ending);
  };
  for (const each of source.list(['navigateToUrlOnCondition'])) add(each, 'redirect', each.get('url'));
  add(source, 'redirect', source.get('navigateToUrl'));
  for (const each of source.list(['completedHtmlOnCondition'])) add(each, 'text', each.get('html'));
  add(source, 'text', source.get('completedHtml'));
  later.push(() => {
    // An ending that lost its condition would shadow those after it.
    const kept = endings.filter((ending) => ending.when || !('when' in ending));
    for (const ending of endings.filter((each) => !kept.includes(each)))
      ledger.lose(ending, 'this ending is left out');
    if (kept.length > 0) form.thanks = kept;
  });
}
