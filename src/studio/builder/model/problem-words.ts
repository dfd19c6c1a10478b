/** The checker speaks of a file's keys. This says the same with the names that the builder's controls have. */
import type { Format } from '../../../definition/format.ts';
import type { Path } from '../../../editing/document/index.ts';
import type { Problem } from '../store.ts';
import { languageName } from '../translations/language-names.ts';
import { defaultLocale, listOf, valueAt } from '../values.ts';
import { isPage, ownerOf } from './outline.ts';
import { capitalised, nameOf, pageNameOf, typeOf } from './types.ts';

/** By the checker's message and fix, for what people meet most. */
const REWORDED: [RegExp, string][] = [
  [
    /^(`fields` is empty|`pages` is empty|this \w+ has no `fields`).*/,
    'There are no questions here yet. Add one',
  ],
  [/^(`label` is empty|this \w+ has no `label`).*/, 'This question has no text. Type what you want to ask'],
  [/^(`name` is empty|this form has no `name`).*/, 'The form has no title. Type one'],
  [/^`(options|rows|columns)` is empty.*/, 'There are no $1 yet. Add at least one'],
  [/^this option is empty.*/, 'This option is empty. Type its words, or remove it'],
  [/^this ending is empty.*/, 'This ending is empty. Type a message, or an address to go to'],
  [
    /^(.*); (if it is text, put it in quotes|put the text in quotes, or give|write it like `[{[]).*/,
    '$1. Mend it in the source view',
  ],
  [
    /^unknown key (`[^`]*`); use the `key` of an earlier field.*/,
    'This depends on a question that the form does not have ($1). Check the name, choose another question, or undo its deletion',
  ],
  [
    /^`(waitlist|seats)` has no effect.*/,
    'This has no effect while nothing limits the places. Set “Places in all”, or choose “Limit places” on a question',
  ],
  [/^`seats` is always under 1.*/, 'This is always under 1. Count the person who answers too'],
  [
    /^only invitations tie a response.*/,
    'This has no effect until “Who may answer” is “People with a personal link”',
  ],
  [
    /^this (\w+) is for a response that is .*/,
    'No response to this form ends that way. Turn that on under Settings, or delete this $1',
  ],
  [/^(people over a quota .*);.*/, '$1. Choose “Add an ending for full quotas”'],
  [/^(a mail's subject cannot show an answer).*/, '$1. Put it in the message'],
  [/^(`[^`]*` is not) an `email` field.*/, '$1 an Email question. Choose one that is'],
  [/^this note has nothing to show.*/, 'This block is empty. Type a heading or some text'],
  [
    /^.* has no translation in (.*); add it, or (visitors get .*)/,
    'A text has no translation in $1. Add it under Translations, or $2',
  ],
  [/^(this text .*no translation);.*/, '$1. Add what is missing under Translations'],
  [
    /^the key (`.*`) is already used.*/,
    'Another question also has the name $1 in exports. Change one of the two',
  ],
];

/** The form's own keys that the canvas edits. */
const ON_CANVAS: unknown[] = ['name', 'description', 'fields', 'pages'];

export function isOnCanvas([key]: Path): boolean {
  return key === undefined || ON_CANVAS.includes(key);
}

/** The question, page or part of the builder that has the problem. */
export function problemPlace(path: Path, form: unknown): string {
  const owner = ownerOf(path);
  const [item, locale] = [valueAt(form, owner), defaultLocale(form)];
  if (isPage(owner)) return pageNameOf(item, Number(owner[1]), locale);
  if (owner.length > 0) return nameOf(item, locale);
  if (path[0] === 'thanks') return 'The ending';
  return isOnCanvas(path) ? 'The form' : 'Form settings';
}

function withLanguageNames(words: string): string {
  return words.replace(/(?<= has no translation in ).*/, (rest) =>
    rest.replace(/`([^`]*)`/g, (_, locale: string) => languageName(locale)),
  );
}

/** A list with no questions yet is work to come, and its Add button says so. */
export function isAboutEmptyList({ path }: Problem, form: unknown): boolean {
  return path.at(-1) === 'fields' && listOf(valueAt(form, path)).length === 0;
}

export function problemInWords({ message, fix, path }: Problem, form: unknown, format: Format): string {
  const whole = withLanguageNames(`${message}; ${fix}`);
  const known = REWORDED.find(([pattern]) => pattern.test(whole));
  const owner = ownerOf(path);
  const ofOwner = isPage(owner) ? format.page : typeOf(format.types, valueAt(form, owner))?.settings;
  const settings = (owner.length === 0 ? format.form : ofOwner) ?? [];
  // An expression's faults quote the author's own names, which may be those of settings too.
  const isOfExpression = ['when', 'required', 'value', 'assert'].includes(String(path.at(-1)));
  const sentences = known
    ? whole.replace(...known)
    : `${message}. ${capitalised(fix.replace(/, such as `\w+: .*`$/, ''))}`
        .replace(/ on line \d+/, '')
        .replace(/`[^`]*`|\bfield(?=s?\b)/g, (word) => (word === 'field' ? 'question' : word));
  const words = sentences.replace(/`([^`]*)`/g, (_, name: string, at: number) => {
    const isSetting = !known && (!isOfExpression || at === 0);
    const label = isSetting ? settings.find((setting) => setting.name === name)?.label : undefined;
    return `“${label ?? name}”`;
  });
  return capitalised(words) + (/[.?]$/.test(words) ? '' : '.');
}
