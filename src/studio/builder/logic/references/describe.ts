/** Says what a part of the form is, in the words of someone who has never seen its file. */
import type { Path } from '../../../../editing/document/index.ts';
import { textOf, valueAt } from '../../values.ts';
import { nameOf, optionValueOf, questionAt, shortened, type Outline } from '../outline.ts';
import type { Site } from './mentions.ts';

const NOUNS = new Map([
  ['options', 'option'],
  ['rows', 'row'],
  ['columns', 'column'],
]);

/** Undefined unless `path` is a question, a page, an option, a check or an ending. */
export function describePart(outline: Outline, path: Path): string | undefined {
  const part = valueAt(outline.form, path);
  const words = (key: string): string => shortened(textOf(valueAt(part, [key]), outline.locale));
  const question = questionAt(outline, path);
  if (question) return `“${nameOf(question, outline)}”`;
  if (path.length === 1 && path[0] === 'thanks') return 'the ending';
  if (path.length === 1 && path[0] === 'receipt') return 'the receipt';
  if (typeof path.at(-1) !== 'number') return undefined;
  const [list, number] = [String(path.at(-2)), Number(path.at(-1)) + 1];
  if (list === 'pages') return words('title') ? `the page “${words('title')}”` : `page ${number}`;
  if (list === 'thanks') return `ending ${number}`;
  if (list === 'screenOut') return `screen-out ${number}`;
  if (list === 'receipt') return `receipt ${number}`;
  if (list === 'quotas') return `the quota “${words('key')}”`;
  if (list === 'checks') return words('message') ? `the check “${words('message')}”` : `check ${number}`;
  const noun = NOUNS.get(list);
  return noun && `the ${noun} “${words('label') || shortened(optionValueOf(part))}”`;
}

/** With the path of the key that it is in, which its translations share. */
export function describeSite(outline: Outline, { path, kind }: Site): { words: string; path: Path } {
  let length = path.length;
  while (length > 0 && !describePart(outline, path.slice(0, length))) length--;
  const owner = path.slice(0, length);
  const holder = NOUNS.has(String(owner.at(-2))) ? ` of ${describePart(outline, owner.slice(0, -2))}` : '';
  const name = (describePart(outline, owner) ?? 'the form') + holder;
  const key = path[length];
  const at = path.slice(0, length + 1);
  if (key === 'seats') return { words: 'The places that one response takes', path: at };
  if (key === 'replyTo') return { words: 'The address that your replies go to', path: at };
  if (key === 'to') return { words: `The address of ${name}`, path: at };
  if (kind === 'calculation') return { words: `The calculation of ${name}`, path: at };
  if (kind === 'name') return { words: `The place of ${name}`, path: at };
  if (kind === 'words') {
    const noun = key === 'hint' ? 'hint' : key === 'redirect' ? 'address' : 'text';
    return {
      words: `An answer shown in the ${noun} of ${name}`,
      path: noun === 'text' ? [...owner, 'text'] : at,
    };
  }
  if (key === 'assert' || ['screenOut', 'quotas', 'receipt'].includes(String(path[0])))
    return { words: `The rule of ${name}`, path: at };
  return { words: `The condition that ${key === 'required' ? 'requires' : 'shows'} ${name}`, path: at };
}
