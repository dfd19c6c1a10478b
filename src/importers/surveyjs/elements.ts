/** The tree of a page: panels, repeats, grids and notes around the questions. */
import { LIMITS } from '../../engine/limits.ts';
import { content, cosmetic, type YamlMap } from '../imported.ts';
import { requireAny } from './checks.ts';
import {
  needsQuestionPerRow,
  readCells,
  readMatrixByRow,
  readMatrixDropdown,
  readMultipleText,
  readRange,
  readTotals,
} from './matrices.ts';
import type { Namespace } from './namespace.ts';
import { noteOrder } from './question-order.ts';
import { isQuestionType } from './question-types.ts';
import { adopt, readQuestion, startGroup } from './question.ts';
import { readRepeat } from './repeats.ts';
import { SourceObject } from './source-object.ts';
import { asHtml, mapText, setText } from './text.ts';

type ElementReader = (source: SourceObject, scope: Namespace) => YamlMap;

function note(source: SourceObject, scope: Namespace, html: unknown): YamlMap {
  const field = startGroup(source, scope);
  field.type = 'note';
  if (html !== undefined || source.json.title) field.text = undefined;
  setText(field, 'text', asHtml(html), scope);
  return field;
}

const READERS: Record<string, ElementReader> = {
  panel(source, scope) {
    const group = noteOrder(startGroup(source, scope), source);
    requireAny(group, source, scope);
    return adopt(group, readElements(source, scope), scope);
  },
  paneldynamic: (source, scope) =>
    readRepeat('Panel', source, scope, (inner) => readElements(source, inner, 'templateElements')),
  matrixdynamic: (source, scope) =>
    readRepeat('Row', source, scope, (inner) => [
      ...readCells(source, inner, source.get('defaultRowValue')),
      ...((source.string('detailPanelMode') ?? 'none') === 'none'
        ? []
        : readElements(source, inner, 'detailElements')),
    ]),
  matrixdropdown: readMatrixDropdown,
  multipletext: readMultipleText,
  html: (source, scope) => note(source, scope, source.get('html')),
  image(source, scope) {
    const quoted = (text: string): string => `"${text.replaceAll('"', '&quot;')}"`;
    const alt = quoted(source.string('altText', 'text') ?? '');
    const html = mapText(source.get('imageLink'), (link) => `<img src=${quoted(link)} alt=${alt}>`);
    return note(source, scope, html);
  },
};

/** Questions that become a group only with some settings. */
const VARIANTS: Record<string, (source: SourceObject) => ElementReader | undefined> = {
  matrix: (source) => (needsQuestionPerRow(source) ? readMatrixByRow : undefined),
  slider: (source) => (source.string('sliderType') === 'range' ? readRange : undefined),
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
  let read = Object.hasOwn(READERS, type) ? READERS[type] : undefined;
  if (Object.hasOwn(VARIANTS, type)) read = VARIANTS[type]!(source);
  if (isPanel) read = READERS.panel;
  if (isNote) read = () => note(source, scope, source.get('html', 'body'));
  if (!read) return readQuestion(source, type, scope);
  const field = read(source, scope);
  if (isForeign)
    ledger.lose(
      field,
      content(`the type \`${type}\` has no equivalent, so it is now a \`${String(field.type)}\``),
    );
  source.reportUnread(field, ledger);
  const totals = type === 'matrixdynamic' || type === 'matrixdropdown' ? readTotals(source, scope) : [];
  return isKept(field, scope) ? [field, ...totals] : [];
}

/** SurveyJS does not show a page or a panel that has nothing in it. */
export function isKept(part: YamlMap, { survey }: Namespace): boolean {
  const isEmpty = Array.isArray(part.fields) ? part.fields.length === 0 : !('text' in part);
  if (isEmpty) survey.ledger.lose(part, cosmetic('an empty page, panel or note was left out'));
  return !isEmpty;
}

export function readElements(parent: SourceObject, scope: Namespace, property = 'elements'): YamlMap[] {
  if (parent.path.split('.').length > LIMITS.expressionDepth)
    throw new Error(`The panels nest too deeply at ${parent.name}.`);
  return parent.list([property, 'questions'], 'name').flatMap((element) => readElement(element, scope));
}
