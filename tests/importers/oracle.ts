/** Fills in a survey in `survey-core` at random, and compares what it shows with what the imported form does. */
import { Model, Serializer, type Question } from 'survey-core';
import { readDefinition } from '../../src/definition/read.ts';
import type { Input } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import { localise } from '../../src/i18n/localise.ts';
import type { Loss, YamlMap } from '../../src/importers/imported.ts';
import { importSurveyJs } from '../../src/importers/surveyjs/index.ts';
import { writeDefinition } from '../../src/importers/write.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';

for (const type of ['question', 'matrixdropdowncolumn']) Serializer.addProperty(type, 'importedAs');

/** For types that only the survey's own site knows. */
const STAND_INS: Record<string, YamlMap> = {
  boolean: { type: 'radiogroup', choices: ['y', 'n'] },
  number: { type: 'text', inputType: 'number' },
};

/** The messages that tell an author that a question may be shown when the original was not, or the reverse. */
const VISIBILITY_WARNINGS = [
  /^(visibleIf|choicesVisibleIf|expression|triggers\[\d+\]) `.*`: /s,
  /^no equivalent for (.*, )?(\w*visibleIf|(re)?setValue\w*|defaultValue\w*|choices(ByUrl|From)\w*|bindings|hideIf\w*|detail\w*): /is,
  /^no equivalent for the trigger |` now ends the form only after /,
  /^choicesFromQuestion |^it is now hidden while it has no choices|^it cannot be shown without a choice/,
  /^it has no value to work out/,
  /, so (left out of `fields`|it is now a `text` field, without|it is always shown|its key is now `)/,
];

export function changesVisibility({ message }: Loss): boolean {
  return VISIBILITY_WARNINGS.some((warning) => warning.test(message));
}

export function convert(json: unknown) {
  const imported = importSurveyJs(Buffer.from(JSON.stringify(json)), 'trial');
  const written = writeDefinition(imported);
  return { ...imported, ...written, definition: readDefinition(written.text, 'trial.yaml').definition! };
}

/** Each part, with those around it. */
function lineages(part: YamlMap, around: YamlMap[] = []): YamlMap[][] {
  const children = (part.pages ?? part.fields ?? []) as YamlMap[];
  return [[part, ...around], ...children.flatMap((child) => lineages(child, [part, ...around]))];
}

function randomAnswer(question: Question, field: YamlMap, pick: <T>(all: T[]) => T): unknown {
  const values = (items: { value: unknown }[] = []) => items.map(({ value }) => value);
  const choices = values(question.visibleRateValues ?? question.visibleChoices).filter(
    (value) => value !== 'selectall',
  );
  if (question.getType() === 'boolean') return pick([question.getValueTrue(), question.getValueFalse()]);
  if (field.type === 'matrix') {
    return Object.fromEntries(values(question.rows).map((row) => [row, pick(values(question.columns))]));
  }
  if (field.type === 'multiselect') {
    const some = [...new Set([pick(choices), pick(choices)])].filter((value) => value !== undefined);
    return some.includes('none') ? ['none'] : some;
  }
  if (choices.length > 0) return field.type === 'ranking' ? undefined : pick(choices);
  if (field.type === 'number') return pick([0, 1, 2, 5, 18, 40]);
  if (field.type === 'date') return pick(['1990-05-01', '2020-01-01', '2090-01-01']);
  return field.type === 'text' || field.type === 'textarea' ? pick(['abc', 'xyz']) : undefined;
}

function asInput(value: unknown, field: YamlMap): unknown {
  if (field.type === 'boolean') return value === true || value === 'y';
  if (Array.isArray(value)) return value.map(String);
  if (field.type === 'matrix')
    return Object.fromEntries(Object.entries(value!).map(([row, cell]) => [row, String(cell)]));
  return field.type === 'select' ? String(value) : value;
}

export function compareWithOriginal(original: object, runs: number) {
  const { form, ledger, definition } = convert(original);
  const localised = localise(definition);
  const json = structuredClone(original) as YamlMap;
  const all = lineages(form).filter(([field]) => field!.key && field!.type && field!.type !== 'hidden');
  all.forEach(([field], index) => {
    const steps = ledger.placeOf(field!)?.split(' ')[0]!.match(/\w+/g);
    const element = steps?.reduce((part, step) => part[step] as YamlMap, json);
    if (!element || steps![0] === 'calculatedValues') return;
    const template = (json.questionTemplates as YamlMap[] | undefined)?.find(
      ({ name }) => name === element.questionTemplateName,
    );
    Object.assign(element, { ...template, ...element, importedAs: String(index) });
    const isForeign = !steps!.includes('columns') && !Serializer.findClass(String(element.type));
    if (isForeign) Object.assign(element, STAND_INS[field!.type as string] ?? { type: 'text' });
  });

  const excused = new Set(ledger.losses.filter(changesVisibility).map(({ subject }) => subject));
  for (const lineage of all) {
    const names = lineage.flatMap(({ when, value }) =>
      `${String(when)} ${String(value)}`.split(/[^\p{L}\d_]+/u),
    );
    const named = all.filter(([other]) => names.includes(other!.key as string)).map(([other]) => other!);
    if ([...lineage, ...named].some((part) => excused.has(part))) excused.add(lineage[0]!);
  }

  let seed = 1;
  const pick = <T>(items: T[]): T => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length]!;
  const result = { compared: 0, hidden: 0, reported: new Set<string>(), unreported: new Set<string>() };
  const model = new Model(json);
  model.validationEnabled = false;
  model.firstPageIsStartPage = false;
  for (let run = 0; run < runs; run++) {
    model.clear();
    const seen: [path: string, field: YamlMap, isShown: boolean][] = [];
    const fill = (
      question: Question,
      input: Input,
      prefix: string,
      isReached: boolean,
      marked: Question = question,
    ) => {
      const field = all[Number(marked.getPropertyValue('importedAs') ?? NaN)]?.[0];
      if (!field || field.display === 'hidden' || question.parentQuestion?.getType() === 'matrixdropdown')
        return;
      const [key, isShown] = [
        field.key as string,
        isReached && question.isVisible && question.isParentVisible,
      ];
      seen.push([prefix + key, field, isShown]);
      if (!isShown || field.type === 'calculated') return;
      if (field.type === 'repeat') {
        if (question.panels?.length === 0) question.addPanel();
        if (question.rowCount === 0) question.addRow();
        const instances = (question.panels ?? question.visibleRows) as Question[];
        input[key] = instances.map((instance, index) => {
          const inner: Input = {};
          const cells = (instance.cells ??
            instance.questions.map((each: Question) => ({ question: each }))) as Question[];
          for (const cell of cells)
            fill(cell.question, inner, `${prefix}${key}[${index}].`, true, cell.column);
          return inner;
        });
        return;
      }
      const value =
        pick([0, 1, 1, 1, 1]) || !question.isEmpty() ? randomAnswer(question, field, pick) : undefined;
      if (value === undefined) return;
      // An answer that is refused counts as none here, and would not get past the page there.
      if (field.type === 'number' && (Number(value) < Number(field.min) || Number(value) > Number(field.max)))
        return;
      question.value = value;
      input[key] = asInput(value, field);
    };
    const input: Input = {};
    for (const page of model.pages) {
      const isReached = model.state === 'running' && model.currentPage === page;
      for (const question of page.questions) fill(question, input, '', isReached);
      if (isReached && !model.isLastPage) model.nextPage();
    }
    const { slots } = judge(SERVER_ENGINE, localised, input);
    for (const [path, field, isShown] of seen) {
      // An instance with no answers is not kept.
      if (!slots.has(path) && path.includes('[')) continue;
      result.compared++;
      if (!isShown) result.hidden++;
      if (!!slots.get(path)?.shown !== isShown)
        result[excused.has(field) ? 'reported' : 'unreported'].add(path);
    }
  }
  return result;
}
