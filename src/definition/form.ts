import type { Definition, Page, Text } from '../engine/form.ts';
import { WORKSPACE_ADVICE, workspaceName } from '../engine/workspace.ts';
import { own } from '../engine/submission.ts';
import { checks } from '../syntax/readers/checks.ts';
import { checkLogic } from './expression/check.ts';
import type { PartialField } from '../syntax/readers/field-keys.ts';
import { fieldsKey } from './field.ts';
import { mapOf, type Keys } from '../syntax/readers/keys.ts';
import { locales } from '../syntax/readers/locales.ts';
import { checkCatalogues, messages, wordingOf } from './messages.ts';
import { origins } from './origins.ts';
import { pages, type PartialPage } from './pages.ts';
import type { Report } from '../syntax/report.ts';
import { moment, scheduleOf, timezone, type WrittenSchedule } from './schedule.ts';
import { settleFields } from './structure.ts';
import { isBlankNode, type MapNode, type Node } from '../syntax/node.ts';
import { tests, type FormTest } from './tests.ts';
import { thanks } from './thanks.ts';
import { adviseOnLocales, checkTranslations } from './translations.ts';
import { flag, oneOf, optOut, scalar, text, wholeNumber, type JsonSchema } from '../syntax/readers/values.ts';
import { versionOf } from './version.ts';
import { code, guess } from '../syntax/phrases.ts';
import { words } from '../syntax/readers/author-text.ts';

/** The keys of a definition that are worked out, or written in another way. */
type Derived = 'handle' | 'version' | 'wording' | 'pages' | 'access' | keyof WrittenSchedule;

/** A form as its author writes it. */
interface Written extends WrittenSchedule, Omit<Definition, Derived> {
  $schema: string;
  fields: PartialField[];
  pages: PartialPage[];
  messages: Record<string, Text>;
  access: 'public' | 'key' | 'invite';
  tests: FormTest[];
}

const workspace = scalar(
  { type: 'string' },
  (typed, refuse) =>
    workspaceName(typed) ?? refuse(`${code(typed)} cannot name a workspace`, WORKSPACE_ADVICE),
);

const keys: Keys<Written> = {
  name: { value: words, description: 'The title of the form.', requiredAs: 'Spring meetup' },
  description: { value: words, description: 'An introduction, in Markdown.' },
  kind: {
    value: oneOf(['survey', 'feedback'], 'kind'),
    description: 'A survey has a page; feedback has none, and your own app posts it to the API.',
  },
  locales: { value: locales, description: 'The languages of the form, with the default first.' },
  fields: { value: fieldsKey.value, description: 'The questions of a form with one page, in order.' },
  pages: { value: pages, description: 'The pages, in place of `fields`.' },
  checks: { value: checks, description: 'Rules across fields.' },
  review: { value: flag, description: 'Whether a page of all the answers comes before the submit.' },
  drafts: {
    value: optOut,
    description: 'Whether unsent answers are kept on the device, as they are by default.',
  },
  opens: { value: moment, description: 'The first day, or the date and time, for submissions.' },
  closes: {
    value: moment,
    description: 'The last day for submissions, or the date and time at which they end.',
  },
  timezone: {
    value: timezone,
    description: 'The IANA zone of `opens`, `closes` and `today()`, by default UTC.',
  },
  limit: { value: wholeNumber(1, 1_000_000_000), description: 'The most submissions that the form takes.' },
  messages: { value: messages, description: 'Your own wording for built-in messages, by name.' },
  thanks: {
    value: thanks,
    description: 'Shown after a submission: Markdown, or endings of which the first match wins.',
  },
  access: {
    value: oneOf(['public', 'key', 'invite'], 'access'),
    description: 'Who may answer: anyone, senders with an issued key, or people with a single-use link.',
  },
  agents: {
    value: oneOf(['basic', 'full', 'read', 'off'], 'agent access', { false: 'off', no: 'off', none: 'off' }),
    description: 'Which tools a browser agent gets on the page.',
  },
  confirm: { value: flag, description: 'Whether the person must approve on the page before a tool submits.' },
  origins: {
    value: origins,
    description: 'Other origins that may post to the form from a browser, or frame it.',
  },
  workspace: { value: workspace, description: 'The workspace that owns the form.' },
  tests: { value: tests, description: 'Answers, and what they must lead to. `askwell check` runs them.' },
  $schema: { value: text, description: 'A JSON Schema for your editor, which Askwell ignores.' },
};

const SYNONYMS = {
  title: 'name',
  questions: 'fields',
  elements: 'fields',
  intro: 'description',
  languages: 'locales',
};

const form = mapOf<Written>({ noun: 'form', keys, synonyms: SYNONYMS }, '{ name: …, fields: […] }');

/** What a definition file may hold. The checks across keys are not in it. */
export const definitionSchema: JsonSchema = {
  ...form.schema,
  oneOf: [{ required: ['fields'] }, { required: ['pages'] }],
};

function pagesOf(written: Partial<Written>, tree: MapNode, report: Report): PartialPage[] {
  const hasPages = report.wrote(written, 'pages');
  if (hasPages === report.wrote(written, 'fields')) reportFieldsOrPages(hasPages, tree, report);
  if (hasPages) return written.pages ?? [];
  const main = { key: 'main', fields: written.fields };
  report.remember(main, report.placeOf(written, 'fields'));
  return [main];
}

function reportFieldsOrPages(both: boolean, tree: MapNode, report: Report): void {
  const place = tree.entries.get('fields')?.key;
  const example = code(`fields: ${fieldsKey.requiredAs}`);
  const isMisspelt = (name: string): boolean =>
    !own(keys, name) && !!guess(name, ['fields', 'pages'], SYNONYMS);
  if (both)
    report.error(place!, 'a form cannot have both `fields` and `pages`', 'move these fields into a page');
  else if (place) report.error(place, '`fields` is empty', `fill it in, such as ${example}`);
  else if (![...tree.entries.keys()].some(isMisspelt)) {
    report.error(tree, 'this form has no `fields` or `pages`', `add one, such as ${example}`);
  }
}

function withoutGaps<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as T;
}

/** The result is whole only if the report holds no error. */
export function readForm(
  tree: Node,
  handle: string,
  report: Report,
): { definition: Definition; tests?: FormTest[] } | null {
  if (isBlankNode(tree) || (tree.kind === 'map' && tree.entries.size === 0)) {
    return report.error({ offset: 0 }, 'the definition is empty', 'give it a `name` and a list of `fields`');
  }
  const written = form.read(tree, report, 'a definition');
  if (!written) return null;
  const partialPages = pagesOf(written, tree as MapNode, report);
  if (!settleFields(partialPages, report)) return null;
  if (written.locales) checkTranslations(written.locales, report);
  else if (!report.wrote(written, 'locales')) adviseOnLocales(report);

  const { locales = ['en'] } = written;
  const definition = withoutGaps<Omit<Definition, 'version'>>({
    handle,
    name: written.name ?? '',
    description: written.description,
    kind: written.kind ?? 'survey',
    locales,
    pages: partialPages as Page<Text>[],
    checks: written.checks?.length ? written.checks : undefined,
    review: written.review,
    confirm: written.confirm,
    access: written.access === 'public' ? undefined : written.access,
    drafts: written.drafts,
    ...scheduleOf(written, report),
    limit: written.limit,
    wording: wordingOf(written.messages ?? {}, locales),
    thanks: written.thanks ?? [],
    agents: written.agents,
    origins: [...new Set(written.origins)],
    workspace: written.workspace ?? 'default',
  }) as Definition;
  report.remember(definition, tree);
  checkCatalogues(definition, report.placeOf(written, 'locales'), report);
  checkLogic(definition, report);
  definition.version = versionOf(definition);
  return { definition, tests: written.tests };
}
