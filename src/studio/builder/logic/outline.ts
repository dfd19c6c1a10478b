/** The questions of a form that is being written, in the order of asking, with what each can see. */
import type { Format, TypeFormat } from '../../../definition/format.ts';
import type { Path } from '../../../editing/document/index.ts';
import type { ValueShape } from '../../../fields/traits.ts';
import { truthOf } from '../../../syntax/readers/values.ts';
import { defaultLocale, isMap, isWithin, listOf, textOf, valueAt, type Entries } from '../values.ts';
import { shapeWritten } from '../model/types.ts';

/** One level of keys: the form itself, or the members of a repeat. */
export interface Level {
  questions: Map<string, Question>;
  repeat?: Question;
}

/** A point in the form from which keys are named. */
export interface View {
  level: Level;
  /** The questions with a lower index have been asked. */
  index: number;
  /** The response is stored by then, so it has an outcome. */
  isSent?: true;
}

export interface Question extends View {
  path: Path;
  key: string;
  written: Entries;
  type?: TypeFormat;
  /** The level of a repeat's members. */
  inner?: Level;
  /** For the text box that `other` adds, which has its choice's path. */
  otherOf?: Question;
}

export interface Outline {
  form: Entries;
  format: Format;
  locale: string;
  questions: Question[];
  /** Of each question and page, by its joined path. */
  views: Map<string, View | Question>;
  /** After the last question. */
  end: View;
}

export type OptionList = 'options' | 'rows' | 'columns';

export interface Choice {
  value: string;
  label: string;
}

export const OTHER = 'other';
const LONGEST_NAME = 60;

/** Empty for anything but a scalar. */
export function scalarOf(value: unknown): string {
  return typeof value === 'string' ? value.trim() : '';
}

export function isFlag(text: string): boolean {
  return text === '' || truthOf(text) !== undefined;
}

function hasOther({ other, options, optionsFrom }: Entries): boolean {
  const words = scalarOf(other);
  return (
    (options ?? optionsFrom) !== undefined && (isMap(other) || (words !== '' && truthOf(words) !== false))
  );
}

function build(form: Entries, format: Format): Outline {
  const top: Level = { questions: new Map() };
  const end = { level: top, index: Infinity };
  const outline: Outline = {
    form,
    format,
    locale: defaultLocale(form),
    questions: [],
    views: new Map(),
    end,
  };
  const types = new Map(format.types.map((type) => [type.type.toLowerCase(), type]));

  function enter(question: Question): void {
    outline.questions.push(question);
    if (question.key && !question.level.questions.has(question.key))
      question.level.questions.set(question.key, question);
  }

  function add(owner: unknown, ownerPath: Path, level: Level): void {
    listOf(valueAt(owner, ['fields'])).forEach((written, place) => {
      if (!isMap(written)) return;
      const path = [...ownerPath, 'fields', place];
      const type = types.get(scalarOf(written.type).toLowerCase());
      const key = scalarOf(written.key).normalize();
      const question: Question = { path, key, written, type, level, index: outline.questions.length };
      enter(question);
      outline.views.set(path.join(), question);
      if (key && hasOther({ ...type?.defaults, ...written }))
        enter({
          path,
          key: `${key}_${OTHER}`,
          written: {},
          level,
          index: question.index + 1,
          otherOf: question,
        });
      if (type?.members === 'repeated') question.inner = { questions: new Map(), repeat: question };
      add(written, path, question.inner ?? level);
    });
  }

  add(form, [], top);
  listOf(form.pages).forEach((page, place) => {
    outline.views.set(['pages', place].join(), { level: top, index: outline.questions.length });
    add(page, ['pages', place], top);
  });
  return outline;
}

const outlines = new WeakMap<Entries, Outline>();

export function outlineOf(form: Entries, format: Format): Outline {
  if (outlines.get(form)?.format !== format) outlines.set(form, build(form, format));
  return outlines.get(form)!;
}

export function questionAt({ views }: Outline, path: Path): Question | undefined {
  const view = views.get(path.join());
  return view && 'key' in view ? view : undefined;
}

/** The view of an expression or a text at `path`. Outside any question or page, all have been asked. */
export function viewAt(outline: Outline, path: Path): View {
  for (let length = path.length; length > 0; length--) {
    const view = outline.views.get(path.slice(0, length).join());
    if (!view) continue;
    const inner = 'inner' in view && path[length] === 'checks' ? view.inner : undefined;
    return inner ? { level: inner, index: Infinity } : view;
  }
  return path[0] === 'thanks' || path[0] === 'receipt' ? { ...outline.end, isSent: true } : outline.end;
}

/** The nearest earlier question with this key. */
export function findEarlier(key: string, { level, index }: View): Question | undefined {
  const question = level.questions.get(key);
  if (question && question.index < index) return question;
  return level.repeat && findEarlier(key, level.repeat);
}

/** The question that a key means, even if it is asked too late. */
export function findMeant(key: string, view: View): Question | undefined {
  const anywhere = ({ questions, repeat }: Level): Question | undefined =>
    questions.get(key) ?? (repeat && anywhere(repeat.level));
  return findEarlier(key, view) ?? anywhere(view.level);
}

export function questionsWithin({ questions }: Outline, path: Path): Question[] {
  return questions.filter((question) => isWithin(question.path, path));
}

export function settingOf({ written, type }: Question, name: string): unknown {
  return written[name] ?? type?.defaults[name];
}

/** Absent where it takes no answer, or an expression decides it. */
export function declaredShape({ otherOf, type, written }: Question): ValueShape | undefined {
  return otherOf ? { kind: 'text' } : shapeWritten(type, written);
}

export function optionValueOf(option: unknown): string {
  const value = isMap(option) ? option.value : option;
  return typeof value === 'number' ? String(value) : scalarOf(value);
}

export function choicesOf(question: Question, list: OptionList, { locale }: Outline): Choice[] {
  const choices = listOf(settingOf(question, list)).map((option) => {
    const value = optionValueOf(option);
    return { value, label: textOf(valueAt(option, ['label']), locale) || value };
  });
  if (list === 'options' && question.level.questions.get(`${question.key}_${OTHER}`)?.otherOf === question) {
    const label = textOf(question.written.other, locale);
    if (!choices.some(({ value }) => value === OTHER))
      choices.push({ value: OTHER, label: isFlag(label) ? 'Other' : label });
  }
  return choices.filter(({ value }) => value !== '');
}

export function shortened(text: string): string {
  const line = text
    .replace(/{{[^{}]*}}/g, '…')
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > LONGEST_NAME ? `${line.slice(0, LONGEST_NAME - 1).trimEnd()}…` : line;
}

export function nameOf(question: Question, outline: Outline): string {
  if (question.otherOf) return `${nameOf(question.otherOf, outline)} (text for “Other”)`;
  const { written, key, type } = question;
  const words = textOf(written.label, outline.locale) || textOf(written.text, outline.locale);
  return shortened(words) || key || (type?.name ?? 'Untitled');
}
