/** The tree of a page: panels, repeats, grids and notes around the questions. */
import { LIMITS } from '../../engine/limits.ts';
import type { YamlMap } from '../imported.ts';
import { Untranslatable } from '../expressions.ts';
import { readItems } from './choices.ts';
import { isQuestionType } from './question-types.ts';
import { readQuestion, startField, takeKey } from './question.ts';
import { addRequired, addVisibility } from './rules.ts';
import { Namespace } from './namespace.ts';
import { SourceObject } from './source-object.ts';
import { asHtml, mapText, setText } from './text.ts';
import { addValidators } from './validators.ts';
import { noteOrder } from './question-order.ts';

type ElementReader = (source: SourceObject, scope: Namespace) => YamlMap;

/** What a matrix's columns offer when neither they nor it list any choices. */
const DEFAULT_CHOICES = [1, 2, 3, 4, 5];

export function adopt(parent: YamlMap, fields: YamlMap[], scope: Namespace): YamlMap {
  for (const field of fields) scope.survey.parents.set(field, parent);
  return Object.assign(parent, { fields });
}

function startGroup(source: SourceObject, scope: Namespace): YamlMap {
  const group = startField(source, scope, 'group');
  addVisibility(group, source, scope);
  return group;
}

function readCells(matrix: SourceObject, scope: Namespace, stem?: string): YamlMap[] {
  const shared = matrix.string('cellType') ?? 'dropdown';
  const choices = matrix.get('choices') ?? DEFAULT_CHOICES;
  return matrix.list(['columns'], 'name').flatMap((column) => {
    const type = (column.string('cellType')?.replace(/^default$/, '') || shared).toLowerCase();
    const json = /dropdown|checkbox|radiogroup|tagbox/.test(type) ? { choices, ...column.json } : column.json;
    const cell = new SourceObject({ ...json, cellType: undefined }, column.path);
    return readQuestion(cell, type, scope, stem && `${stem}_${column.name}`);
  });
}

function repeatOf(
  noun: 'Panel' | 'Row',
  readFields: (source: SourceObject, inner: Namespace) => YamlMap[],
): ElementReader {
  return (source, scope) => {
    const key = takeKey(source.valueName, scope);
    const field = startField(source, scope, 'repeat', key);
    const inner = new Namespace(scope.survey, scope);
    addVisibility(field, source, scope);
    addRequired(field, source, scope);
    const atFirst = source.number(`${noun.toLowerCase()}Count`) ?? (noun === 'Row' ? 2 : 0);
    const fixed = (verb: string): number | undefined =>
      source.string(`allow${verb}${noun}`, `allow${verb}${noun}s`) === 'false' ? atFirst : undefined;
    field.min = (fixed('Remove') ?? source.number(`min${noun}Count`)) || undefined;
    field.max = (fixed('Add') ?? source.number(`max${noun}Count`)) || undefined;
    if (atFirst > Number(field.min ?? 0))
      scope.survey.ledger.lose(field, `it no longer starts with ${atFirst}, but with its \`min\``);
    const title = mapText(source.get('templateTitle'), (text) =>
      text.replace(/\s*#?{(visible)?panelIndex}/gi, ''),
    );
    setText(field, 'itemLabel', title, inner);
    scope.declare(source.valueName, { field, inner, operand: () => ({ code: key, kind: 'other', field }) });
    addValidators(field, source, scope);
    return adopt(field, readFields(source, inner), scope);
  };
}

/** Questions whose answers SurveyJS nests under `name`, and which are on the same level as the rest here. */
function nested(
  name: string,
  scope: Namespace,
  parts: SourceObject[],
  read: (inner: Namespace) => YamlMap[],
): YamlMap[] {
  const inner = new Namespace(scope.survey, scope, scope.keys);
  const fields = read(inner);
  for (const part of parts)
    for (const variable of inner.find(part.name)) scope.declare(`${name}.${part.name}`, variable);
  return fields;
}

function startComposite(source: SourceObject, scope: Namespace): YamlMap {
  const group = Object.assign(startGroup(source, scope), { label: source.name });
  const operand = (): never => {
    throw new Untranslatable(`{${source.name}} is now a group, which has no answer of its own`);
  };
  scope.declare(source.valueName, { field: group, operand });
  return group;
}

function note(source: SourceObject, scope: Namespace, html: unknown): YamlMap {
  const field = startGroup(source, scope);
  field.type = 'note';
  setText(field, 'text', asHtml(html), scope);
  return field;
}

const READERS: Record<string, ElementReader> = {
  panel: (source, scope) =>
    adopt(noteOrder(startGroup(source, scope), source), readElements(source, scope), scope),
  paneldynamic: repeatOf('Panel', (source, inner) => readElements(source, inner, 'templateElements')),
  matrixdynamic: repeatOf('Row', readCells),
  matrixdropdown(source, scope) {
    const group = startComposite(source, scope);
    const rows = readItems(source.list(['rows']), scope).map((row) => {
      const name = `${source.valueName}.${String(row.value)}`;
      const fields = nested(name, scope, source.list(['columns'], 'name'), (inner) =>
        readCells(source, inner, name),
      );
      // The row itself becomes the group, since its label and condition are still to be filled in.
      const { value: label, ...rest } = row;
      for (const key of Object.keys(row)) Reflect.deleteProperty(row, key);
      return adopt(Object.assign(row, { type: 'group' }, rest, { label }), fields, scope);
    });
    return adopt(group, rows, scope);
  },
  multipletext(source, scope) {
    const group = startComposite(source, scope);
    const name = source.valueName;
    const items = source.list(['items'], 'name');
    const read = (inner: Namespace): YamlMap[] =>
      items.flatMap((item) => readQuestion(item, 'text', inner, `${name}_${item.name}`));
    return adopt(group, nested(name, scope, items, read), scope);
  },
  html: (source, scope) => note(source, scope, source.get('html')),
  image(source, scope) {
    const quoted = (text: string): string => `"${text.replaceAll('"', '&quot;')}"`;
    const alt = quoted(source.string('altText', 'text') ?? '');
    const html = mapText(source.get('imageLink'), (link) => `<img src=${quoted(link)} alt=${alt}>`);
    return note(source, scope, html);
  },
};

function readElement(element: SourceObject, scope: Namespace): YamlMap[] {
  const { ledger, templates } = scope.survey;
  const template = templates.find(({ name }) => name && name === element.json.questionTemplateName);
  const source = template
    ? new SourceObject({ ...template, ...element.json, questionTemplateName: undefined }, element.path)
    : element;
  const type = source.string('type')?.toLowerCase() ?? '';
  const isForeign = !isQuestionType(type) && !Object.hasOwn(READERS, type);
  const isPanel = isForeign && !!(source.json.elements ?? source.json.questions);
  const isNote =
    isForeign &&
    !source.flag('isRequired') &&
    !source.json.choices &&
    !!(source.json.html ?? source.json.body);
  if (!Object.hasOwn(READERS, type) && !isPanel && !isNote) return readQuestion(source, type, scope);
  const field = isNote
    ? note(source, scope, source.get('html', 'body'))
    : READERS[isPanel ? 'panel' : type]!(source, scope);
  if (isForeign)
    ledger.lose(field, `the type \`${type}\` has no equivalent, so it is now a \`${String(field.type)}\``);
  source.reportUnread(field, ledger);
  return [field];
}

export function readElements(parent: SourceObject, scope: Namespace, property = 'elements'): YamlMap[] {
  if (parent.path.split('.').length > LIMITS.expressionDepth)
    throw new Error(`The panels nest too deeply at ${parent.name}.`);
  return parent.list([property, 'questions'], 'name').flatMap((element) => readElement(element, scope));
}
