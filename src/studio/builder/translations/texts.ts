/** Finds every text that a visitor reads, by the controls that the format gives its keys. */
import type { Format } from '../../../definition/format.ts';
import type { Edit, Path } from '../../../editing/document/index.ts';
import { PIPE } from '../../../engine/pipe.ts';
import { own } from '../../../engine/submission.ts';
import type { Control, Setting, WordsControl } from '../../../syntax/readers/control.ts';
import { truthOf } from '../../../syntax/readers/values.ts';
import { anyWords, localesOf, wordsIn, writeWords } from '../settings/words.ts';
import { capitalised, typeOf } from '../model/types.ts';
import { entriesOf, isSet, scalarOf } from '../settings/written.ts';
import { isMap, listOf, valueAt } from '../values.ts';

/** The form itself, a page or a question. */
export interface Owner {
  path: Path;
  title: string;
}

export interface FormText {
  /** Where its words are written, or will be. */
  path: Path;
  value: unknown;
  caption: string;
  control: WordsControl;
  owner: Owner;
  /** Its key also turns something on, so that a blank or a word such as “No” would turn that off. */
  isSwitch?: true;
  /** An option with no label reads as its value. `isBare` is for one that is written as that value alone. */
  option?: { value: string; isBare: boolean };
}

interface Walk {
  format: Format;
  locales: string[];
  found: FormText[];
}

function walkOption(walk: Walk, item: unknown, path: Path, caption: string, owner: Owner): void {
  const { value, label } = isMap(item) ? item : { value: item, label: undefined };
  if (!scalarOf(value)) return;
  walk.found.push({
    path: [...path, 'label'],
    value: label ?? scalarOf(value),
    caption,
    control: { kind: 'words' },
    owner,
    option: { value: scalarOf(value), isBare: !isMap(item) },
  });
}

function walkField(walk: Walk, field: unknown, path: Path): void {
  const type = typeOf(walk.format.types, field);
  if (!type) return;
  const { label, key } = entriesOf(field);
  const title = anyWords(label, walk.locales) || scalarOf(key) || type.name;
  walkKeys(walk, type.settings, field, path, { path, title }, '');
}

function walkValue(
  walk: Walk,
  control: Control,
  value: unknown,
  path: Path,
  caption: string,
  owner: Owner,
): void {
  const each = (visit: (item: unknown, at: Path, number: number) => void): void =>
    listOf(value).forEach((item, index) => visit(item, [...path, index], index + 1));
  switch (control.kind) {
    case 'words':
      if (!Array.isArray(value)) walk.found.push({ path, value, caption, control, owner });
      return;
    case 'flagOr':
      if (control.other.kind === 'words' && isSet(value) && truthOf(scalarOf(value)) === undefined)
        walk.found.push({ path, value, caption, control: control.other, owner, isSwitch: true });
      return;
    case 'keys':
      walkKeys(walk, control.settings, value, path, owner, `${caption}: `);
      return;
    case 'list':
      each((item, at, number) => walkValue(walk, control.item, item, at, `${caption} ${number}`, owner));
      return;
    case 'fields':
      each((field, at) => walkField(walk, field, at));
      return;
    case 'pages':
      each((page, at, number) =>
        walkKeys(walk, control.settings, page, at, { path: at, title: `Page ${number}` }, ''),
      );
      return;
    case 'options':
      each((item, at, number) => {
        const name = `${capitalised(control.noun)} ${number}`;
        walkOption(walk, item, at, name, owner);
        const others = control.settings.filter((setting) => setting.name !== 'label');
        walkKeys(walk, others, item, at, owner, `${name}: `);
      });
      return;
    case 'checks':
      each((item, at, number) => walkKeys(walk, control.settings, item, at, owner, `Check ${number}: `));
      return;
    case 'screenOuts':
    case 'receipts': {
      const visit = (item: unknown, at: Path, number?: number): void =>
        walkKeys(
          walk,
          control.settings,
          item,
          at,
          list,
          `${capitalised(control.noun)}${number ? ` ${number}` : ''}: `,
        );
      const list = { path, title: caption };
      if (Array.isArray(value)) each(visit);
      else visit(value, path);
      return;
    }
    case 'endings': {
      const endings = { path, title: caption };
      const visit = (item: unknown, at: Path, name: string): void => {
        if (control.settings.some((setting) => Object.hasOwn(entriesOf(item), setting.name)))
          walkKeys(walk, control.settings, item, at, endings, `${name}: `);
        else walkValue(walk, { kind: 'words', isMarkdown: true }, item, at, name, endings);
      };
      if (Array.isArray(value)) each((item, at, number) => visit(item, at, `Ending ${number}`));
      else visit(value, path, 'Ending');
      return;
    }
    default:
  }
}

const HOLDS_OWNERS: Control['kind'][] = ['fields', 'pages', 'endings', 'screenOuts', 'receipts'];

function walkKeys(
  walk: Walk,
  settings: Setting[],
  part: unknown,
  path: Path,
  owner: Owner,
  prefix: string,
): void {
  // An owner's own texts come before those of what it holds, so that they stand together.
  for (const isLate of [false, true]) {
    for (const { name, control, label } of settings) {
      const value = own(entriesOf(part), name);
      if (value === undefined || HOLDS_OWNERS.includes(control.kind) !== isLate) continue;
      walkValue(walk, control, value, [...path, name], prefix + label, owner);
    }
  }
}

/** In the order in which a visitor meets them. */
export function textsOf(form: unknown, format: Format): FormText[] {
  const walk: Walk = { format, locales: localesOf(form), found: [] };
  walkKeys(walk, format.form, form, [], { path: [], title: 'The form' }, '');
  return walk.found;
}

/** Every built-in message, whether the form rewords it or not. */
export function messagesOf(form: unknown, format: Format): FormText[] {
  const owner = { path: [], title: 'Buttons and messages' };
  return format.form.flatMap(({ name: key, control: all }) =>
    (all.kind === 'keys' ? all.settings : []).flatMap(({ name, control }): FormText[] => {
      if (control.kind !== 'words' || !control.builtIn) return [];
      const value = own(entriesOf(entriesOf(form)[key]), name);
      return [{ path: [key, name], value, caption: name, control, owner }];
    }),
  );
}

/** Absent where Askwell has no messages in that language. */
export function builtInWords(format: Format, name: string | undefined, locale: string): string | undefined {
  return name === undefined ? undefined : own(own(format.messages, locale.split('-')[0]!), name);
}

/** What a visitor reads in a language, be it a translation or what stands in for one. */
export function sourceOf(text: FormText, locale: string, locales: string[], format: Format): string {
  const { builtIn } = text.control;
  const given = wordsIn(text.value, locale, locales);
  if (builtIn === undefined) return given || anyWords(text.value, locales) || (text.option?.value ?? '');
  return given || (builtInWords(format, builtIn, locale) ?? builtInWords(format, builtIn, 'en') ?? '');
}

/** Numbers, addresses and answers that are piped in read the same in every language. */
export function isMissing(text: FormText, locale: string, locales: string[], format: Format): boolean {
  const { value, control } = text;
  if (control.mayStayPlain || wordsIn(value, locale, locales)) return false;
  // Plain text replaces a built-in message in every language.
  if (control.builtIn !== undefined && !scalarOf(value))
    return !builtInWords(format, control.builtIn, locale);
  return /\p{L}/u.test(anyWords(value, locales).replace(PIPE, ''));
}

/** Sets all of a text's words. An option keeps its value, and has a label only while that says more. */
export function replaceWords({ path, option, isSwitch }: FormText, words: unknown, form: unknown): Edit[] {
  if (isSwitch && typeof words === 'string' && (words === '' || truthOf(words) !== undefined))
    return [{ op: 'set', path, value: { [localesOf(form)[0]!]: words } }];
  if (!option) return [{ op: 'set', path, value: words }];
  const at = path.slice(0, -1);
  if (words !== option.value) {
    const { value, isBare } = option;
    return [
      isBare ? { op: 'set', path: at, value: { value, label: words } } : { op: 'set', path, value: words },
    ];
  }
  if (option.isBare) return [];
  const hasMore = Object.keys(entriesOf(valueAt(form, at))).some((key) => key !== 'value' && key !== 'label');
  return [hasMore ? { op: 'remove', path } : { op: 'set', path: at, value: option.value }];
}

export function translate(text: FormText, locale: string, typed: string, form: unknown): Edit[] {
  const { path, control, option } = text;
  const locales = localesOf(form);
  const isMessage = control.builtIn !== undefined;
  const value = option && locale !== locales[0] && !isSet(text.value) ? option.value : text.value;
  return writeWords({ path, value, locales, isMessage }, locale, typed).flatMap((edit): Edit[] => {
    if (edit.op === 'set' && edit.path === path) return replaceWords(text, edit.value, form);
    if (edit.op !== 'remove' || edit.path !== path) return [edit];
    // An emptied text stays as a blank, so that its row is still there to type in.
    if (!isMessage) return replaceWords(text, '', form);
    const all = path.slice(0, -1);
    return [{ op: 'remove', path: Object.keys(entriesOf(valueAt(form, all))).length === 1 ? all : path }];
  });
}
