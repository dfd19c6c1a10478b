import { isMap, isNode, isSeq, LineCounter, parseDocument, type Scalar } from 'yaml';
import type { Diagnostic } from '../syntax/diagnostic.ts';
import { BRACES } from '../engine/pipe.ts';
import type { YamlMap } from './imported.ts';

/** The lists whose items are parts of a form, as opposed to values. */
export const PART_LISTS = new Set(['pages', 'fields', 'options', 'rows', 'columns', 'checks', 'thanks']);

/** The form, or a page, field, option, check or ending of it. */
export interface FormPart {
  value: YamlMap | string;
  /** Absent for the form. */
  within?: { list: string; owner: FormPart };
}

/** An error, traced back from the printed text to the part that it was printed from. */
export interface LocatedError {
  part: FormPart;
  /** Absent when the part as a whole is at fault. */
  key?: string;
  message: string;
  /** The `{{ pipe }}` that it points into. */
  pipe?: string;
}

function holds(node: unknown, offset: number): boolean {
  return isNode(node) && node.range![0] <= offset && offset < node.range![1];
}

function descend(node: unknown, part: FormPart, offset: number): Pick<LocatedError, 'part' | 'key'> {
  if (!isMap(node) || offset === node.range![0]) return { part };
  const pair = node.items.find(({ key, value }) => holds(key, offset) || holds(value, offset));
  if (!pair) return { part };
  const key = String((pair.key as Scalar).value);
  const items = PART_LISTS.has(key) && isSeq(pair.value) ? pair.value.items : [];
  const index = items.findIndex((item) => holds(item, offset));
  if (index < 0) return { part, key };
  const value = ((part.value as YamlMap)[key] as FormPart['value'][])[index]!;
  return descend(items[index], { value, within: { list: key, owner: part } }, offset);
}

export function locateErrors(text: string, form: YamlMap, errors: Diagnostic[]): LocatedError[] {
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(text, { lineCounter });
  const lines = text.split('\n');
  return errors.map(({ line, column, message }) => {
    const pipe = [...lines[line - 1]!.matchAll(BRACES)].find(
      (match) => match.index < column && column <= match.index + match[0].length,
    )?.[0];
    const offset = lineCounter.lineStarts[line - 1]! + column - 1;
    return { ...descend(contents, { value: form }, offset), message, pipe };
  });
}
