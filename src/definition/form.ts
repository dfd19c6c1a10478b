import type { Definition, Page, Text } from '../engine/form.ts';
import { own } from '../engine/submission.ts';
import { checkLogic } from './expression/check.ts';
import { warnOfMissingZone } from './expression/time-zone.ts';
import { fieldsKey } from './field.ts';
import { mapOf } from '../syntax/readers/keys.ts';
import { lifeOf } from './life-keys.ts';
import { lookOf } from './look-keys.ts';
import { checkCatalogues, wordingOf } from './messages.ts';
import type { PartialPage } from './pages.ts';
import type { Report } from '../syntax/report.ts';
import { scheduleOf } from './schedule.ts';
import { settleFields } from './structure.ts';
import { isBlankNode, type MapNode, type Node } from '../syntax/node.ts';
import type { FormTest } from './tests.ts';
import { adviseOnLocales, checkTranslations } from './translations.ts';
import type { JsonSchema } from '../syntax/readers/values.ts';
import { versionOf } from './version.ts';
import { code, guess } from '../syntax/phrases.ts';
import { formKeys, type Written } from './form-keys.ts';

const SYNONYMS = {
  title: 'name',
  questions: 'fields',
  elements: 'fields',
  intro: 'description',
  capacity: 'limit',
  waitinglist: 'waitlist',
  screener: 'screenOut',
  screen_out: 'screenOut',
  confirmation: 'receipt',
  languages: 'locales',
  color: 'accent',
  colour: 'accent',
  banner: 'cover',
};

const form = mapOf<Written>({ noun: 'form', keys: formKeys, synonyms: SYNONYMS }, '{ name: …, fields: […] }');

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
    !own(formKeys, name) && !!guess(name, ['fields', 'pages'], SYNONYMS);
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
    layout: written.layout === 'pages' ? undefined : written.layout,
    review: written.review,
    confirm: written.confirm,
    access: written.access === 'public' ? undefined : written.access,
    drafts: written.drafts,
    ...scheduleOf(written, report),
    limit: written.limit,
    ...lifeOf(written),
    ...lookOf(written, report),
    grace: written.grace,
    wording: wordingOf(written.messages ?? {}, locales),
    thanks: written.thanks ?? [],
    agents: written.agents,
    origins: [...new Set(written.origins)],
    files: report.files.digests.size > 0 ? Object.fromEntries(report.files.digests) : undefined,
    workspace: written.workspace ?? 'default',
  }) as Definition;
  report.remember(definition, tree);
  checkCatalogues(definition, report.placeOf(written, 'locales'), report);
  checkLogic(definition, report);
  if (report.errors === 0 && !definition.timezone) warnOfMissingZone(definition, report);
  definition.version = versionOf(definition);
  return { definition, tests: written.tests };
}
