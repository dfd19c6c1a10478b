/** Changes a key or an option's value, and with it just the characters that name it. */
import type { Format } from '../../../../definition/format.ts';
import type { Edit, Path } from '../../../../editing/document/index.ts';
import { isMap, isWithin, listOf, valueAt, type Entries } from '../../values.ts';
import { isNumeral, isWord, quote, RESERVED, rowStep } from '../expressions.ts';
import { OTHER, optionValueOf, outlineOf, questionAt, questionsWithin, scalarOf } from '../outline.ts';
import type { Level, Outline, Question } from '../outline.ts';
import { mentionsOf, namesOption, type Mention } from './mentions.ts';

export interface Replacement {
  start: number;
  end: number;
  text: string;
}

export function replaced(text: string, replacements: Replacement[]): string {
  return replacements
    .toSorted((a, b) => b.start - a.start)
    .reduce((whole, each) => whole.slice(0, each.start) + each.text + whole.slice(each.end), text);
}

function spelled({ site, start, end, option }: Mention, name: string): Replacement {
  if (site.kind !== 'condition' && site.kind !== 'calculation') return { start, end, text: name };
  const mark = site.text.charAt(start);
  if (mark === "'" || mark === '"') return { start, end, text: quote(name, mark) };
  if (!option) return { start, end, text: name };
  const dot = /\.\s*$/.exec(site.text.slice(0, start));
  if (dot) return { start: dot.index, end, text: rowStep(name) };
  return { start, end, text: isNumeral(name) ? name : quote(name) };
}

/** `nameFor` gives the new name of each mention that changes. */
function respell(mentions: Mention[], nameFor: (mention: Mention) => string | undefined): Edit[] {
  const sets: Edit[] = [];
  const moves: Extract<Edit, { op: 'move' }>[] = [];
  for (const [site, named] of Map.groupBy(mentions, (mention) => mention.site)) {
    const replacements = named.flatMap((mention) => {
      const name = nameFor(mention);
      return name === undefined ? [] : spelled(mention, name);
    });
    const value = replaced(site.text, replacements);
    if (value === site.text) continue;
    if (site.isKey) moves.push({ op: 'move', from: site.path, to: site.path.with(-1, value) });
    else sets.push({ op: 'set', path: site.path, value });
  }
  return [...sets, ...moves.sort((a, b) => b.from.length - a.from.length)];
}

function newKeyOf({ question, option }: Mention, keys: Map<Question, string>): string | undefined {
  const key = option ? undefined : keys.get(question.otherOf ?? question);
  return key !== undefined && question.otherOf ? `${key}_${OTHER}` : key;
}

export function renameField(form: Entries, format: Format, path: Path, key: string): Edit[] {
  const outline = outlineOf(form, format);
  const question = questionAt(outline, path);
  const keys = new Map(question ? [[question, key]] : []);
  const mends = respell(mentionsOf(outline), (mention) => newKeyOf(mention, keys));
  return [{ op: 'set', path: [...path, 'key'], value: key }, ...mends];
}

/** Mends what names the option, row or column at `path`, and leaves the option itself to the caller. */
export function followOption(form: Entries, format: Format, path: Path, value: string): Edit[] {
  const outline = outlineOf(form, format);
  const question = questionAt(outline, path.slice(0, -2));
  const old = optionValueOf(valueAt(form, path));
  if (!question) return [];
  return respell(mentionsOf(outline), (mention) =>
    namesOption(mention, question, path.at(-2), old) ? value : undefined,
  );
}

/** People go on reading the same words: an option with no label gets its old value as one. */
export function renameOption(form: Entries, format: Format, path: Path, value: string): Edit[] {
  const option = valueAt(form, path);
  const old = optionValueOf(option);
  if (old === value) return [];
  const renamed = isMap(option) ? { ...option, value, label: option.label ?? old } : { value, label: old };
  return [{ op: 'set', path, value: renamed }, ...followOption(form, format, path, value)];
}

function isInside(level: Level | undefined, outer: Level): boolean {
  return !!level && (level === outer || isInside(level.repeat?.level, outer));
}

/** Why the question at `path` cannot have this key, if it cannot. */
export function keyRefusal(form: Entries, format: Format, path: Path, key: string): string | undefined {
  if (!isWord(key)) return 'Start with a letter, and use only letters, digits and _.';
  if (RESERVED.test(key) || key === 'form_id') return `“${key}” is reserved. Choose another.`;
  const outline = outlineOf(form, format);
  const question = questionAt(outline, path);
  if (!question || question.key === key) return undefined;
  const hasOther = outline.questions[question.index + 1]?.otherOf === question;
  const wanted = hasOther ? [key, `${key}_${OTHER}`] : [key];
  const rivals = outline.questions.filter(
    (other) => wanted.includes(other.key.normalize()) && other.otherOf !== question,
  );
  if (rivals.some(({ level }) => level === question.level)) return 'Another question has this key.';
  // Inside a repeat, a key hides its namesake outside.
  const isNamed = (one: Question): boolean => mentionsOf(outline).some((mention) => mention.question === one);
  const hides = (inner: Question, outer: Question): boolean =>
    isInside(inner.level, outer.level) && isNamed(outer);
  if (rivals.some((rival) => hides(question, rival) || hides(rival, question)))
    return 'A question inside a repeat and one outside it would share this key, which logic could not tell apart.';
  return undefined;
}

function numbered(wanted: string, isTaken: (key: string) => boolean): string {
  const stem = wanted.replace(/_\d{1,3}$/, '');
  let key = wanted;
  for (let number = 2; isTaken(key); number++) key = `${stem}_${number}`;
  return key;
}

function takenKeys({ questions }: Outline): Set<string> {
  return new Set(questions.map(({ key }) => key));
}

function freeIn(taken: Set<string>, wanted: string): string {
  const isTaken = (key: string): boolean =>
    taken.has(key) || taken.has(`${key}_${OTHER}`) || RESERVED.test(key) || key === 'form_id';
  const key = numbered(wanted, isTaken);
  taken.add(key);
  return key;
}

/** Puts a copy of a question, a group or a page after it. Logic inside the copy names the copy's own questions. */
export function duplicate(form: Entries, format: Format, path: Path): Edit[] {
  const outline = outlineOf(form, format);
  const to = path.with(-1, Number(path.at(-1)) + 1);
  const taken = takenKeys(outline);
  const inside = questionsWithin(outline, path);
  const copied = inside.filter(({ key, otherOf, level }) => key && !otherOf && level === inside[0]!.level);
  const keys = new Map(copied.map((question) => [question, freeIn(taken, question.key)]));
  const mentions = mentionsOf(outline).filter(({ site }) => isWithin(site.path, path));
  const edits: Edit[] = [
    ...[...keys].map(([question, value]): Edit => ({ op: 'set', path: [...question.path, 'key'], value })),
    ...respell(mentions, (mention) => newKeyOf(mention, keys)),
  ];
  const pageKey = questionAt(outline, path) ? '' : scalarOf(valueAt(form, [...path, 'key']));
  if (pageKey) {
    const pages = listOf(form.pages).map((page) => scalarOf(valueAt(page, ['key'])));
    edits.push({ op: 'set', path: [...path, 'key'], value: numbered(pageKey, (key) => pages.includes(key)) });
  }
  const inCopy = (at: Path): Path => [...to, ...at.slice(path.length)];
  const moved = edits.map((edit) =>
    'path' in edit
      ? { ...edit, path: inCopy(edit.path) }
      : { ...edit, from: inCopy(edit.from), to: inCopy(edit.to) },
  );
  return [{ op: 'copy', from: path, to }, ...moved];
}
