/** What differs between two versions, in the words of the builder. */
import { diffArrays } from 'diff';
import type { Format } from '../definition/format.ts';
import {
  isRepeat,
  type Definition,
  type Ending,
  type Field,
  type Option,
  type Text,
} from '../engine/form.ts';
import { isRecord, listOf } from '../engine/input.ts';
import type { Setting } from '../syntax/readers/control.ts';
import { byLanguage, withMainLanguageFirst } from './language-order.ts';
import { ruleWording, seatsInWords } from './rule-words.ts';
import type { Rule } from '../engine/expression.ts';
import { counted } from '../i18n/counted.ts';
import { languageName } from '../i18n/language-name.ts';
import { fileWording } from './file-words.ts';

export interface Detail {
  name: string;
  /** Either is empty where it was not set. */
  before: string;
  after: string;
}

export interface Difference {
  change: 'added' | 'changed' | 'moved' | 'removed';
  /** Such as "Page" or "Email address". */
  kind: string;
  /** Its wording, in the first language. */
  title: string;
  details: Detail[];
}

/** The form, a page or a question, without what is inside it. */
interface Part {
  kind: string;
  title: string;
  /** By their names in words. A list, such as the quotas, has the words of each entry. */
  settings: Map<string, string[]>;
  /** The part that holds it. */
  parent?: string;
}

const DIFF_MS = 200;
/** Joins a list's name to an option's value, in the name of that option's setting. */
const OF = '\n';
const PICTURE_WORDS = new Map([
  ['image', 'The picture'],
  ['alt', 'Described as'],
]);

function inWords(value: unknown): string {
  if (value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.map(inWords).join('\n');
  if (!isRecord(value)) return (value as string | number).toString();
  if ('builtIn' in value) return '';
  const entries = Object.entries(isRecord(value.translations) ? value.translations : value);
  const said = entries.map(([key, part]) => ({ key, words: inWords(part) })).filter(({ words }) => words);
  if (said.length === 1 && said[0]!.key === 'text') return said[0]!.words;
  const leads = 'image' in value ? PICTURE_WORDS : undefined;
  return said.map(({ key, words }) => `${leads?.get(key) ?? `${key}:`} ${words}`).join('\n');
}

/** Of a definition that `withMainLanguageFirst` has put in order. */
function titleOf(text: Text | undefined): string {
  return inWords(
    typeof text === 'object' && 'translations' in text ? Object.values(text.translations)[0] : text,
  );
}

function isOptionList(value: unknown): value is Option<Text>[] {
  return Array.isArray(value) && value.length > 0 && value.every((each) => isRecord(each) && 'value' in each);
}

/** Each option is a setting of its own, known by its value, so a long list shows only what changed. */
function settingsOf(values: object, described: Setting[]): Part['settings'] {
  const entries = Object.entries(values).flatMap(([key, value]: [string, unknown]): [string, string[]][] => {
    const name = described.find((setting) => setting.name === key)?.label ?? key;
    if (!isOptionList(value)) return [[name, listOf(value).map(inWords).filter(Boolean)]];
    return value.map(({ value: stored, label, capacity, ...rest }) => [
      name + OF + stored,
      [
        [inWords(label) || stored, capacity !== undefined && counted(capacity, 'place'), inWords(rest)]
          .filter(Boolean)
          .join('\n'),
      ],
    ]);
  });
  return new Map(entries.filter(([, words]) => words.length > 0));
}

function* questionsOf(
  fields: Field<Text>[],
  format: Format,
  parent: string,
  prefix = '',
): Generator<[string, Part]> {
  // The text box of an "other" option follows from its choice.
  for (const field of fields.filter(({ otherOf }) => !otherOf)) {
    const { key, type, custom, isBalanced, unique, fields: members = [], ...values } = field;
    const described = format.types.find((each) => each.type === (custom ?? type));
    const kind = described?.name ?? custom ?? type;
    const settings = settingsOf({ ...values, unique: unique && true }, described?.settings ?? []).set(
      'Type',
      [kind],
    );
    const id = `field ${prefix}${key}`;
    yield [id, { kind, title: titleOf(field.label) || key, settings, parent }];
    yield* questionsOf(members, format, id, isRepeat(field) ? `${prefix}${key}.` : prefix);
  }
}

function partsOf(definition: Definition | undefined, format: Format): Map<string, Part> {
  if (!definition) return new Map();
  const { handle, version, pages, wording, grace, opens, closes, ...values } = definition;
  const moment = (iso?: string): string | undefined =>
    iso &&
    new Date(iso).toLocaleString('en-GB', {
      dateStyle: 'medium',
      timeStyle: 'long',
      timeZone: values.timezone ?? 'UTC',
    });
  const worded = {
    locales: values.locales.map(languageName).join(', '),
    messages: wording && byLanguage(wording, values.locales),
    opens: moment(opens),
    closes: moment(closes),
    grace: grace && lengthOfTime(grace),
  };
  const form = {
    kind: 'Form',
    title: titleOf(values.name),
    settings: settingsOf({ ...values, ...worded }, format.form),
  };
  return new Map([
    ['form', form],
    ...pages.flatMap(({ key, fields, ...page }, index): [string, Part][] => {
      // A form's only page has no key of its own, and is the first once there are more.
      const id = index === 0 ? 'first page' : `page ${key}`;
      const title = titleOf(page.title) || `Page ${index + 1}`;
      return [
        [id, { kind: 'Page', title, settings: settingsOf(page, format.page) }],
        ...questionsOf(fields, format, id),
      ];
    }),
  ]);
}

function lengthOfTime(seconds: number): string {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });
  const [unit, size] = units.find(([, each]) => seconds % each === 0)!;
  return (seconds / size).toLocaleString('en', { style: 'unit', unit, unitDisplay: 'long' });
}

/** The fewest names that must move to turn one order into the other. */
function movedIn(before: Map<string, unknown>, after: Map<string, unknown>): Set<string> {
  const shared = (names: Map<string, unknown>): string[] =>
    [...names.keys()].filter((name) => before.has(name) && after.has(name));
  const runs = diffArrays(shared(before), shared(after), { timeout: DIFF_MS });
  return new Set(runs ? runs.flatMap(({ added, value }) => (added ? value : [])) : shared(after));
}

/** A detail for each run of entries that differ, so those that stay are not struck out. */
function changedEntries(name: string, before: string[] = [], after: string[] = []): Detail[] {
  const detail = (was: string[], is: string[]): Detail => ({
    name,
    before: was.join('\n'),
    after: is.join('\n'),
  });
  const runs = diffArrays(before, after, { timeout: DIFF_MS });
  const kept = new Set(before);
  // Where the order changes, only the whole list shows it.
  if (!runs || runs.some(({ added, value }) => added && value.some((entry) => kept.has(entry))))
    return [detail(before, after)];
  return runs.flatMap(({ added, removed, value }, index) => {
    if (removed) return detail(value, runs[index + 1]?.added ? runs[index + 1]!.value : []);
    return added && !runs[index - 1]?.removed ? detail([], value) : [];
  });
}

function detailsOf(before: Part['settings'], after: Part['settings']): Detail[] {
  const details = [...new Set([...after.keys(), ...before.keys()])].flatMap((name) =>
    changedEntries(name.split(OF)[0]!, before.get(name), after.get(name)),
  );
  const options = (settings: Part['settings']): Part['settings'] =>
    new Map([...settings].filter(([name]) => name.includes(OF)));
  const moved = [...movedIn(options(before), options(after))].map(
    (name) => after.get(name)![0]!.split('\n')[0],
  );
  return moved.length > 0
    ? [...details, { name: 'Options that moved', before: '', after: moved.join('\n') }]
    : details;
}

/** Those of a new form's own settings that a blank form does not have. */
function newSettings(definition: Definition, { kind, title, settings }: Part, format: Format): Difference[] {
  const { handle, version, name, workspace } = definition;
  const blank: Definition = {
    handle,
    version,
    name,
    workspace,
    kind: 'survey',
    locales: ['en'],
    pages: [],
    thanks: [],
    origins: [],
  };
  const details = detailsOf(partsOf(blank, format).get('form')!.settings, settings);
  return details.length > 0
    ? [{ change: 'added', kind, title, details: details.map((each) => ({ ...each, before: '' })) }]
    : [];
}

/** A copy for showing only: each rule is a sentence, and each ending one line. */
function withRulesInWords(
  definition: Definition,
  say: (source: string) => string,
  seats?: string,
  earlier?: Definition,
): Definition {
  const onlyWhen = (when: Rule | undefined, words: string): string =>
    when ? `When ${say(when.source)}: ${words}` : words;
  const endingInWords = ({ when, text, redirect }: Ending<Text>): string =>
    onlyWhen(when, redirect ? `Go to ${inWords(redirect)}` : inWords(text) || 'The built-in message');
  const worded = {
    // Each shows where it is used.
    files: undefined,
    seats: seats ?? definition.seats,
    thanks: definition.thanks.map(endingInWords),
    screenOut: definition.screenOut?.map(endingInWords),
    quotas: definition.quotas?.map(
      ({ key, when, limit }) => `${key}: at most ${limit.toLocaleString('en')} where ${say(when.source)}`,
    ),
    replyTo: definition.replyTo && say(definition.replyTo),
    receipt: definition.receipt?.map(({ when, to, subject, text }) =>
      [onlyWhen(when, `To ${say(to)}`), subject && `Subject: ${inWords(subject)}`, inWords(text)]
        .filter(Boolean)
        .join('\n'),
    ),
  };
  const fileInWords = fileWording(definition, earlier);
  const replacer = (_key: string, value: unknown): unknown => {
    if (!isRecord(value)) return value;
    const { source, tree, column, rule } = value;
    if (typeof column === 'string' && isRecord(rule)) return `${column} is ${say(rule.source as string)}`;
    return typeof source === 'string' && tree !== undefined ? say(source) : fileInWords(value);
  };
  return JSON.parse(JSON.stringify({ ...definition, ...worded }, replacer)) as Definition;
}

/** In the order of `after`, and then what it has dropped. Without `before`, every question is new. */
export function differences(before: Definition | undefined, after: Definition, format: Format): Difference[] {
  const say = ruleWording([after, before]);
  const shown = (definition: Definition): Definition => {
    const seats = definition.seats && seatsInWords(definition.seats, [after, before]);
    return withRulesInWords(withMainLanguageFirst(definition, after.locales), say, seats, before);
  };
  const old = partsOf(before && shown(before), format);
  const next = partsOf(shown(after), format);
  const moved = movedIn(old, next);
  const staying = [...next].flatMap(([id, { kind, title, settings, parent }]): Difference[] => {
    const earlier = old.get(id);
    if (id === 'form' && !earlier) return newSettings(shown(after), { kind, title, settings }, format);
    // A form's only page is no page to its author.
    if (!earlier)
      return id === 'first page' && after.pages.length === 1
        ? []
        : [{ change: 'added', kind, title, details: [] }];
    const details = detailsOf(earlier.settings, settings);
    const hasMoved = moved.has(id) || earlier.parent !== parent;
    if (details.length === 0) return hasMoved ? [{ change: 'moved', kind, title, details }] : [];
    const place = hasMoved ? [{ name: 'Place', before: '', after: 'Moved' }] : [];
    return [{ change: 'changed', kind, title, details: [...details, ...place] }];
  });
  const removed = [...old].filter(([id]) => !next.has(id));
  return [
    ...staying,
    ...removed.map(([, { kind, title }]): Difference => ({ change: 'removed', kind, title, details: [] })),
  ];
}
