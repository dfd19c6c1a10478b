/** Random edits on texts in many styles. `ASKWELL_EDIT_SEEDS=20000` runs more. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdits, readDocument, valueAt, type Edit, type Path } from '../../src/editing/document/index.ts';
import { plainText } from '../../src/editing/document/line-ends.ts';
import { parseMarkdown } from '../../src/syntax/front-matter.ts';
import { parseJson } from '../../src/syntax/json.ts';
import type { Node } from '../../src/syntax/node.ts';
import { Report } from '../../src/syntax/report.ts';
import { parseYaml } from '../../src/syntax/yaml.ts';
import { diceOf, type Dice } from '../parity/generate.ts';
import { randomKey, randomSource, randomValue, type Plain } from './random-texts.ts';

const SEEDS = Number(process.env.ASKWELL_EDIT_SEEDS ?? 250);

interface Source {
  file: string;
  text: string;
  shares?: boolean;
}

function plainOf(node: Node): Plain {
  if (node.kind === 'text') return node.text;
  if (node.kind === 'list') return node.items.map(plainOf);
  return Object.fromEntries([...node.entries].map(([key, { value }]) => [key, plainOf(value)]));
}

/** As the build's own reader sees the text. */
function read({ file, text }: Source) {
  const report = new Report(file, plainText(text));
  const parse = file.endsWith('.json') ? parseJson : file.endsWith('.md') ? parseMarkdown : parseYaml;
  const tree = parse(report.source, report);
  const errors = report.diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new Error(`line ${errors[0]!.line}: ${errors[0]!.message}`);
  const value = (tree?.kind === 'map' ? plainOf(tree) : {}) as Record<string, Plain>;
  if (file.endsWith('.md') && value.description)
    value.description = String(value.description).replace(/\n$/, '');
  return value;
}

function pathsIn(value: Plain, path: Path = []): Path[] {
  if (typeof value === 'string') return [path];
  const steps: Path = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  return [path, ...steps.flatMap((step) => pathsIn((value as any)[step], [...path, step]))];
}

/** The same edit on a plain value. */
function applied(before: Plain, edit: Edit): Plain {
  const model = JSON.parse(JSON.stringify(before));
  const parentOf = (path: Path): any => valueAt(model, path.slice(0, -1));
  function take(path: Path) {
    const [parent, step] = [parentOf(path), path.at(-1)!];
    const value = parent[step];
    if (Array.isArray(parent)) parent.splice(Number(step), 1);
    else Reflect.deleteProperty(parent, step);
    return value;
  }
  function put(path: Path, value: unknown) {
    const [parent, step] = [parentOf(path), path.at(-1)!];
    if (Array.isArray(parent)) parent.splice(Number(step), 0, value);
    else parent[step] = value;
  }
  if (edit.op === 'remove') take(edit.path);
  else if (edit.op === 'set') parentOf(edit.path)[edit.path.at(-1)!] = edit.value;
  else if (edit.op === 'insert') put(edit.path, edit.value);
  else put(edit.to, edit.op === 'move' ? take(edit.from) : structuredClone(valueAt(model, edit.from)));
  return model;
}

/** A place for something new: an index of a list, or a key that a map lacks. */
function freePlace(dice: Dice, value: Plain): Path {
  const holders = pathsIn(value).filter((path) => typeof valueAt(value, path) === 'object');
  const path = dice.pick(holders);
  const holder = valueAt(value, path) as Exclude<Plain, string>;
  if (Array.isArray(holder)) return [...path, dice.below(holder.length + 1)];
  let key = randomKey(dice);
  while (Object.hasOwn(holder, key)) key += '2';
  return [...path, key];
}

function randomEdit(dice: Dice, value: Plain, file: string): Edit {
  const paths = pathsIn(value).filter(
    ([first]) => first && !(first === 'description' && file.endsWith('.md')),
  );
  const op =
    paths.length > 0
      ? dice.pick(['set', 'set', 'reword', 'remove', 'insert', 'move', 'move', 'copy'])
      : 'insert';
  if (op === 'insert') return { op, path: freePlace(dice, value), value: randomValue(dice, 2) };
  const path = dice.pick(paths);
  const old = valueAt(value, path)!;
  // The reader takes no form without keys.
  if (op === 'remove')
    return paths.every(([first]) => first === path[0]) ? { op: 'set', path, value: '' } : { op, path };
  if (op === 'copy') return { op, from: path, to: freePlace(dice, value) };
  if (op === 'move') return { op, from: path, to: freePlace(dice, applied(value, { op: 'remove', path })) };
  if (op === 'set') return { op, path, value: randomValue(dice, dice.below(3)) };
  if (typeof old === 'string')
    return { op: 'set', path, value: old.replace(/\w+/, dice.pick(['new', "it's: #1"])) };
  const shuffled = Array.isArray(old) ? old.toSorted(() => dice.below(3) - 1) : old;
  return { op: 'set', path, value: shuffled };
}

const commentsOf = (text: string): string[] => text.match(/# c\d+;/g) ?? [];
const lineAt = (text: string, offset: number) => text.slice(0, offset).split('\n').length - 1;

/** The lines of the part at `path`, with the comments and blank lines that touch it. */
function linesOf(source: Source, path: Path, withComments: boolean): [first: number, last: number] {
  const text = plainText(source.text);
  const lines = text.split('\n');
  const { start, end } = (readDocument(source) as any).rangeOf(path);
  let [first, last] = [lineAt(text, start), lineAt(text, end)];
  const isTrivia = (line = 'x') => withComments && /^\s*(#|$)/.test(line);
  while (isTrivia(lines[first - 1])) first--;
  while (isTrivia(lines[last + 1])) last++;
  return [first, last];
}

/** The old lines that an edit may change. A neighbour's line may gain or lose a comma or a dash, and a parent's its `[]`. */
function touchedLines(source: Source, before: Plain, edit: Edit): [number, number][] {
  const ends = (path: Path): [number, number][] =>
    valueAt(before, path) === undefined ? [] : linesOf(source, path, false).map((line) => [line, line]);
  function around(path: Path): [number, number][] {
    const parent = path.slice(0, -1);
    const holder = valueAt(before, parent);
    if (typeof holder !== 'object') return [];
    const [index, steps] = [path.at(-1)!, Object.keys(holder)];
    const near = typeof index === 'number' ? [index - 1, index, index + 1] : steps;
    return [...ends(parent), ...near.flatMap((step) => ends([...parent, step]))];
  }
  if (edit.op === 'set') return [linesOf(source, edit.path, typeof valueAt(before, edit.path) === 'object')];
  if (edit.op === 'remove') return [linesOf(source, edit.path, true), ...around(edit.path)];
  if (edit.op === 'insert') return around(edit.path);
  if (edit.op === 'copy') return around(edit.to);
  const depth = edit.from.length - 1;
  const [gone, step] = [edit.from[depth], edit.to[depth]];
  const shifts =
    edit.from.slice(0, depth).every((each, at) => edit.to[at] === each) && typeof gone === 'number';
  const to = shifts && Number(step) >= gone ? edit.to.with(depth, Number(step) + 1) : edit.to;
  return [linesOf(source, edit.from, true), ...around(edit.from), ...around(to)];
}

/** Whether `line` still has all that `old` had, punctuation aside. */
function hasAllOf(line: string, old: string) {
  let at = 0;
  return [...old.replace(/[-,[\]{}\s]/g, '')].every((char) => (at = line.indexOf(char, at) + 1) > 0);
}

function check(source: Source, edit: Edit, text: string) {
  const before = read(source);
  const expected = applied(before, edit);
  const after = { ...source, text };
  expect(read(after)).toEqual(expected);

  // The reading that the edit left behind is that of a fresh parse.
  const kept: any = readDocument(after);
  const fresh: any = readDocument({ file: source.file, text: `\n${plainText(text)}` });
  expect(kept.value).toEqual(expected);
  const spans = (document: any, shift: number) =>
    pathsIn(expected)
      .slice(1)
      .map((path) => document.rangeOf(path))
      .map(({ start, end }) => [start - shift, end - shift]);
  expect(spans(kept, 0)).toEqual(spans(fresh, 1));

  const oldLines = source.text.replace('\uFEFF', '').split('\n');
  const survivors = new Set(commentsOf(text));
  const lost = commentsOf(source.text).filter((comment) => !survivors.has(comment));
  if (source.text.includes('\r\n')) expect(text).not.toMatch(/[^\r]\n/);
  // Undoing a share writes elsewhere in the file, and may take a `<<` with its comments.
  if (source.shares) return;
  const touched = touchedLines(source, before, edit);
  const isTouched = (line: number) => touched.some(([first, last]) => line >= first && line <= last);
  const mayLose =
    edit.op === 'remove' || (edit.op === 'set' && typeof valueAt(before, edit.path) === 'object');
  const [first, last] = mayLose ? touched[0]! : [0, -1];
  const own = commentsOf(oldLines.slice(first, last + 1).join('\n'));
  expect(lost.filter((comment) => !own.includes(comment))).toEqual([]);

  const newLines = text.replace('\uFEFF', '').split('\n');
  let cursor = 0;
  for (const [index, line] of oldLines.entries()) {
    if (isTouched(index) || (index === oldLines.length - 1 && /^\s*#/.test(line))) {
      const isOwn =
        edit.op !== 'insert' && edit.op !== 'copy' && index >= touched[0]![0] && index <= touched[0]![1];
      if (!isOwn && !newLines.some((each) => hasAllOf(each, line)))
        throw new Error(`Line ${index + 1} lost text: ${line}`);
      continue;
    }
    cursor = newLines.indexOf(line, cursor) + 1;
    if (cursor === 0) throw new Error(`Line ${index + 1} has changed: ${line}`);
  }
}

function editAtRandom(start: Source, seed: string, count: number) {
  const dice = diceOf(seed);
  let source = start;
  for (let step = 0; step < count; step++) {
    const edit = randomEdit(dice, read(source), source.file);
    let text = '';
    try {
      text = applyEdits(source, [edit]);
      check(source, edit, text);
    } catch (cause) {
      throw new Error(`${seed}: ${JSON.stringify(edit)}\n${source.text}\n--- gave ---\n${text}`, { cause });
    }
    source = { ...source, text };
  }
}

test('an edit gives the value that it gives a plain model, and changes no other line', () => {
  for (let seed = 0; seed < SEEDS; seed++)
    editAtRandom(randomSource(diceOf(`text ${seed}`)), `edits ${seed}`, 5);
}, 600_000);

const EXAMPLES = readdirSync('content/surveys').filter((name) => name.includes('.'));

test.each(EXAMPLES)('and so it does in %s', (file) => {
  const text = readFileSync(`content/surveys/${file}`, 'utf8');
  for (let seed = 0; seed < 4; seed++) editAtRandom({ file, text }, `${file} ${seed}`, 6);
});
