/** The answers that a menu offers: earlier questions, the rows of a matrix, and the parts of a record. */
import type { ValueShape } from '../../../../fields/traits.ts';
import { functionOf } from '../../../../syntax/expression/functions.ts';
import { isLiteral, Mistake, type Term } from '../../../../syntax/expression/term.ts';
import { isOn, textOf } from '../../values.ts';
import { isWord, RESERVED, rowStep, stepsOf, termOf } from '../expressions.ts';
import { choicesOf, declaredShape, findEarlier, nameOf, scalarOf, settingOf, shortened } from '../outline.ts';
import type { Choice, Outline, Question, View } from '../outline.ts';
import { OUTCOME, outcomeChoices } from './outcomes.ts';

/** What decides the comparisons that suit an answer. */
export type Kind =
  | 'choice'
  | 'ticked'
  | 'ranked'
  | 'number'
  | 'scale'
  | 'text'
  | 'numericText'
  | 'boolean'
  | 'box'
  | 'date'
  | 'time'
  | 'datetime'
  | 'outcome'
  | 'several'
  | 'other';

export interface Subject {
  /** As an expression names it. */
  code: string;
  name: string;
  kind: Kind;
  /** All that it can be, where that is known. */
  choices?: Choice[];
  /** Absent for the outcome. */
  question?: Question;
  /** Of a matrix, or the part of a record. */
  row?: string;
}

const TRUTHS = ['eq', 'ne', 'lt', 'le', 'gt', 'ge', 'among', 'and', 'or', 'not'];
const MOST_POINTS = 201;

/** What a calculation gives, as far as the menus need to know. */
function resultOf(term: Term, view: View, outline: Outline): Pick<Subject, 'kind' | 'choices'> {
  if (isLiteral(term)) {
    if (typeof term.value !== 'string')
      return { kind: typeof term.value === 'number' ? 'number' : 'boolean' };
    return { kind: 'choice', choices: [{ value: term.value, label: term.value }] };
  }
  if (term.operator === 'get') return subjectOf(term, view, outline) ?? { kind: 'other' };
  const gives = functionOf(term.operator)?.gives;
  if (gives) return { kind: gives };
  if (term.operator !== 'choose') return { kind: TRUTHS.includes(term.operator) ? 'boolean' : 'number' };
  const branches = term.args.slice(1).map((branch) => resultOf(branch, view, outline));
  if (branches.every(({ kind }) => kind === 'choice')) {
    const all = branches.flatMap(({ choices = [] }) => choices).filter(({ value }) => value.trim());
    return { kind: 'choice', choices: [...new Map(all.map((choice) => [choice.value, choice])).values()] };
  }
  const { kind } = branches.find((branch) => branch.kind !== 'choice')!;
  return { kind: kind === 'scale' ? 'number' : kind };
}

function pointsOf(question: Question, [low, high]: [number, number], { locale }: Outline): Choice[] {
  const [min = low, max = high] = ['min', 'max'].map((name) => {
    const bound = Number(scalarOf(question.written[name]) || question.type?.defaults[name]);
    return Number.isInteger(bound) ? bound : undefined;
  });
  return Array.from({ length: Math.min(max - min + 1, MOST_POINTS) }, (_point, index) => {
    const value = min + index;
    const end = value === min ? 'minLabel' : value === max && 'maxLabel';
    const words = end && textOf(settingOf(question, end), locale);
    return { value: String(value), label: words ? `${value} (${words})` : String(value) };
  });
}

function traitsOf(
  question: Question,
  shape: ValueShape,
  outline: Outline,
): Pick<Subject, 'kind' | 'choices'> {
  const { kind, among, item, range } = shape;
  if (among) return { kind: 'choice', choices: choicesOf(question, among, outline) };
  if (shape.list && item?.among)
    return { kind: shape.list, choices: choicesOf(question, item.among, outline) };
  if (range) return { kind: 'scale', choices: pointsOf(question, range, outline) };
  if (kind === 'text') return { kind: shape.numeric ? 'numericText' : 'text' };
  if (kind === 'boolean') return { kind: shape.box ? 'box' : 'boolean' };
  if (kind === 'list' || kind === 'matrix') return { kind: 'several' };
  if (kind === 'file') return { kind: isOn(settingOf(question, 'multiple')) ? 'several' : 'other' };
  return { kind: kind === 'record' || kind === 'instance' ? 'other' : kind };
}

function makeSubjects(question: Question, outline: Outline): Subject[] {
  const { key: code, type } = question;
  if (!isWord(code) || RESERVED.test(code)) return [];
  const name = nameOf(question, outline);
  const shape = declaredShape(question);
  if (!shape) {
    const formula = type?.settings.find(({ control }) => control.kind === 'expression' && control.isValue);
    if (!formula) return [];
    const term = termOf(scalarOf(question.written[formula.name]));
    const { kind, choices } =
      term instanceof Mistake ? ({ kind: 'other' } as Subject) : resultOf(term, question, outline);
    return [{ code, name, question, kind, choices }];
  }
  const whole = { code, name, question, ...traitsOf(question, shape, outline) };
  if (shape.kind === 'record') {
    const parts = Object.entries(shape.parts ?? {}).map(([row, part]) => {
      const traits = traitsOf(question, part, outline);
      return { code: code + rowStep(row), name: `${name}: ${row}`, question, row, ...traits };
    });
    return [whole, ...parts];
  }
  if (shape.kind !== 'matrix' || !shape.item) return [whole];
  const cell = traitsOf(question, shape.item, outline);
  const rows = choicesOf(question, 'rows', outline).map(({ value: row, label }) => {
    return { code: code + rowStep(row), name: `${name}: ${shortened(label)}`, question, row, ...cell };
  });
  return [whole, ...rows];
}

const known = new WeakMap<Question, Subject[]>();

function subjectsFor(question: Question, outline: Outline): Subject[] {
  if (!known.has(question)) known.set(question, makeSubjects(question, outline));
  return known.get(question)!;
}

function outcomeAt({ isSent }: View, { form }: Outline): Subject[] {
  const choices = isSent ? outcomeChoices(form) : [];
  return choices.length > 1 ? [{ code: OUTCOME, name: 'The response', kind: 'outcome', choices }] : [];
}

/** The earlier answer that a term names, if a menu offers it. */
export function subjectOf(term: Term, view: View, outline: Outline): Subject | undefined {
  if (!isLiteral(term) && term.operator === 'outcome') return outcomeAt(view, outline)[0];
  const [key, part, more] = stepsOf(term) ?? [];
  const question = key && !more ? findEarlier(key.typed, view) : undefined;
  return question && subjectsFor(question, outline).find(({ row }) => row === part?.typed);
}

export function hasSubjects(view: View, outline: Outline): boolean {
  return outline.questions.some(
    (question) => findEarlier(question.key, view) === question && subjectsFor(question, outline).length > 0,
  );
}

/** In the order of asking. */
export function subjectsAt(view: View, outline: Outline): Subject[] {
  const answers = outline.questions
    .filter((question) => findEarlier(question.key, view) === question)
    .flatMap((question) => subjectsFor(question, outline));
  return [...outcomeAt(view, outline), ...answers];
}
