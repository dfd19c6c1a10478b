/** Every run of characters that names a question, or one of its options, rows or columns. */
import type { Path } from '../../../../editing/document/index.ts';
import { PIPE } from '../../../../engine/pipe.ts';
import { isLiteral, Mistake, type Term } from '../../../../syntax/expression/term.ts';
import { isMap } from '../../values.ts';
import { endOf, stepsOf, termOf, TOKENS } from '../expressions.ts';
import { declaredShape, findEarlier, findMeant, scalarOf, viewAt } from '../outline.ts';
import type { OptionList, Outline, Question, View } from '../outline.ts';
import { placesOf, type Place } from './places.ts';

/** One text of the form. With `isKey` it is the last step of `path`, and not the value there. */
export interface Site {
  path: Path;
  text: string;
  kind: Place['kind'];
  isKey?: boolean;
}

export interface Mention {
  site: Site;
  start: number;
  end: number;
  question: Question;
  /** Absent where it names the question itself. */
  option?: { list: OptionList; value: string };
  /** It names a question that has not been asked by then. */
  isTooEarly?: boolean;
}

/** What a path in an expression leads to, where that is one of a list's values. */
interface Chosen {
  question: Question;
  list: OptionList;
}

type Note = (start: number, end: number, question: Question, more?: Partial<Mention>) => void;

function listOfAnswers(question: Question): OptionList | undefined {
  const shape = declaredShape(question);
  return shape?.among ?? shape?.item?.among;
}

function isMatrix(question: Question): boolean {
  return declaredShape(question)?.kind === 'matrix';
}

function notePath(term: Term, source: string, view: View, note: Note): Chosen | undefined {
  const [key, ...parts] = stepsOf(term)!;
  let question = findMeant(key!.typed, view);
  if (!question) return undefined;
  note(key!.at, endOf(key!, source), question, { isTooEarly: !findEarlier(key!.typed, view) });
  for (const part of parts) {
    if (isMatrix(question))
      note(part.at, endOf(part, source), question, { option: { list: 'rows', value: part.typed } });
    else if (question.inner && typeof part.value === 'string') {
      question = question.inner.questions.get(part.typed.normalize());
      if (!question) return undefined;
      note(part.at, endOf(part, source), question);
    }
  }
  const list = listOfAnswers(question);
  if (list) return { question, list };
  // A calculation may just hand an answer on.
  const formula = scalarOf(question.written.value);
  const inner = formula && question.index < view.index ? termOf(formula) : undefined;
  return inner && !(inner instanceof Mistake)
    ? noteTerm(inner, formula, question, () => undefined)
    : undefined;
}

function noteTerm(term: Term, source: string, view: View, note: Note): Chosen | undefined {
  if (isLiteral(term)) return undefined;
  if (term.operator === 'get') return notePath(term, source, view, note);
  const sides = term.args.map((side) => noteTerm(side, source, view, note));
  const chosen = sides.find((side) => side !== undefined);
  if (term.operator === 'list' || term.operator === 'choose') return chosen;
  if (!chosen || !['eq', 'ne', 'among'].includes(term.operator)) return undefined;
  const values = term.args.flatMap((side) =>
    !isLiteral(side) && side.operator === 'list' ? side.args : side,
  );
  for (const literal of values.filter(isLiteral))
    note(literal.at, endOf(literal, source), chosen.question, {
      option: { list: chosen.list, value: literal.typed },
    });
  return undefined;
}

function noteExpression(source: string, view: View, note: Note): void {
  const term = termOf(source);
  if (!(term instanceof Mistake)) return void noteTerm(term, source, view, note);
  // One that is half written still follows a renamed key.
  for (const { 0: word, index } of source.matchAll(TOKENS)) {
    const question = source[index + word.length] === '(' ? undefined : findMeant(word, view);
    if (question) note(index, index + word.length, question);
  }
}

function notePipes(text: string, view: View, note: Note): void {
  for (const { 0: braces, 1: key = '', 2: row, index } of text.matchAll(PIPE)) {
    const question = findMeant(key.normalize(), view);
    if (!question) continue;
    const end = index + braces.indexOf(key) + key.length;
    note(end - key.length, end, question, { isTooEarly: !findEarlier(key.normalize(), view) });
    if (row) note(end + 1, end + 1 + row.length, question, { option: { list: 'rows', value: row } });
  }
}

/** `guests[0].age` or `rating.food`, as a test or a check's `field` has it. Gives the last question named. */
function noteName(text: string, view: View, note: Note, start = 0): Question | undefined {
  const [whole = '', key = ''] = /^([^.[]+)(?:\[\d*\])?\.?/.exec(text.slice(start)) ?? [];
  const question = start === 0 ? findMeant(key.normalize(), view) : view.level.questions.get(key.normalize());
  if (!question) return undefined;
  note(start, start + key.length, question);
  const rest = start + whole.length;
  if (rest === text.length) return question;
  if (question.inner) return noteName(text, { level: question.inner, index: Infinity }, note, rest);
  if (isMatrix(question))
    note(rest, text.length, question, { option: { list: 'rows', value: text.slice(rest) } });
  return question;
}

function find(outline: Outline): Mention[] {
  const mentions: Mention[] = [];
  const noteAt =
    (site: Site): Note =>
    (start, end, question, more) =>
      void mentions.push({ site, start, end, question, ...more });

  function noteAnswers(answers: unknown, path: Path, kind: Site['kind'], view: View): void {
    for (const [text, answer] of Object.entries(isMap(answers) ? answers : {})) {
      const at = [...path, text];
      const question = noteName(text, view, noteAt({ path: at, text, kind, isKey: true }));
      if (question && kind !== 'faults') noteAnswer(answer, at, kind, question);
    }
  }

  function noteAnswer(answer: unknown, path: Path, kind: Site['kind'], question: Question): void {
    const list = listOfAnswers(question);
    const noteValue = (site: Site, among: OptionList): void =>
      noteAt(site)(0, site.text.length, question, { option: { list: among, value: site.text } });
    if (Array.isArray(answer))
      answer.forEach((item, index) => noteAnswer(item, [...path, index], kind, question));
    else if (question.inner) noteAnswers(answer, path, kind, { level: question.inner, index: Infinity });
    else if (typeof answer === 'string' && list) noteValue({ path, text: answer, kind }, list);
    else if (isMap(answer) && isMatrix(question)) {
      for (const [row, column] of Object.entries(answer)) {
        noteValue({ path: [...path, row], text: row, kind, isKey: true }, 'rows');
        noteAnswer(column, [...path, row], kind, question);
      }
    }
  }

  for (const { path, value, kind } of placesOf(outline)) {
    if (kind === 'words' && (typeof value !== 'string' || !value.includes('{{'))) continue;
    const view = viewAt(outline, path);
    if (kind === 'answer') {
      if ('key' in view) noteAnswer(value, path, kind, view as Question);
    } else if (Array.isArray(value)) {
      value.forEach((text: unknown, index) => {
        if (typeof text === 'string') noteName(text, view, noteAt({ path: [...path, index], text, kind }));
      });
    } else if (typeof value !== 'string') noteAnswers(value, path, kind, view);
    else if (kind === 'words') notePipes(value, view, noteAt({ path, text: value, kind }));
    else if (kind === 'name' || kind === 'faults') noteName(value, view, noteAt({ path, text: value, kind }));
    else noteExpression(value, view, noteAt({ path, text: value, kind }));
  }
  return mentions;
}

const known = new WeakMap<Outline, Mention[]>();

export function mentionsOf(outline: Outline): Mention[] {
  if (!known.has(outline)) known.set(outline, find(outline));
  return known.get(outline)!;
}

export function namesOption(mention: Mention, question: Question, list: unknown, value: string): boolean {
  const { option } = mention;
  return (
    mention.question === question &&
    !!option &&
    option.list === list &&
    option.value.normalize() === value.normalize()
  );
}
