/** Ties each question of the survey to the field that it became, by its place in the file. */
import { Serializer } from 'survey-core';
import { isRecord, listOf } from '../../../src/engine/input.ts';
import type { YamlMap } from '../../../src/importers/imported.ts';
import type { Converted } from './convert.ts';

export const PLACE = 'placeInFile';
for (const type of ['question', 'matrixdropdowncolumn']) Serializer.addProperty(type, PLACE);

/** For types that only the survey's own site knows, by what they became. */
const STAND_INS: Record<string, YamlMap> = {
  boolean: { type: 'radiogroup', choices: ['y', 'n'] },
  number: { type: 'text', inputType: 'number' },
  date: { type: 'text', inputType: 'date' },
  select: { type: 'radiogroup' },
  multiselect: { type: 'checkbox' },
  note: { type: 'html' },
  group: { type: 'panel' },
};

export interface Pairing {
  /** The survey, with each question's place, and with stand-ins. */
  json: YamlMap;
  /** The column of a grid is a field in each row. */
  fieldsAt: Map<string, YamlMap[]>;
  /** Each field with the parts around it, innermost first. */
  lineages: Map<YamlMap, YamlMap[]>;
}

export function pathOf(place = ''): string {
  return place.split(' ')[0]!;
}

function lineagesOf(part: YamlMap, around: YamlMap[] = []): YamlMap[][] {
  const children = (part.pages ?? part.fields ?? []) as YamlMap[];
  return [[part, ...around], ...children.flatMap((child) => lineagesOf(child, [part, ...around]))];
}

export function pair(original: object, { form, ledger }: Converted): Pairing {
  const lineages = new Map(lineagesOf(form).map((lineage) => [lineage[0]!, lineage]));
  const fieldsAt = Map.groupBy(lineages.keys(), (field) => pathOf(ledger.placeOf(field)));
  const json = JSON.parse(JSON.stringify(original)) as YamlMap;
  const templates = listOf(json.questionTemplates).filter(isRecord);
  const mark = (part: YamlMap, path: string): void => {
    for (const list of ['pages', 'elements', 'questions', 'templateElements', 'detailElements', 'columns']) {
      if (list === 'columns' && !/^matrixd/i.test(String(part.type))) continue;
      listOf(part[list]).forEach((element, index) => {
        if (!isRecord(element)) return;
        const place = `${path}${list}[${index}]`;
        const template = templates.find(({ name }) => name === element.questionTemplateName);
        Object.assign(element, { ...structuredClone(template), ...element, [PLACE]: place });
        const isForeign =
          list !== 'columns' && list !== 'pages' && !Serializer.findClass(String(element.type));
        const became = fieldsAt.get(place)?.[0]?.type as string;
        if (isForeign) Object.assign(element, STAND_INS[became] ?? { type: 'text' });
        if (isForeign && became === 'boolean' && typeof element.defaultValue === 'boolean')
          element.defaultValue = element.defaultValue ? 'y' : 'n';
        // Nothing is fetched: such a question has only the choices that the file lists.
        delete element.choicesByUrl;
        mark(element, `${place}.`);
      });
    }
  };
  mark(json, '');
  delete json.surveyId;
  delete json.surveyPostId;
  return { json, fieldsAt, lineages };
}
