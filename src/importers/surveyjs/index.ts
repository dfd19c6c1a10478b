import { isRecord } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { behaviour, Ledger, type Imported, type YamlMap } from '../imported.ts';
import { arrange, withDescendants } from './arrangement.ts';
import { requireAny } from './checks.ts';
import { isKept, readElements } from './elements.ts';
import { addCalculatedValues, addEndings } from './form-logic.ts';
import { decodeSurvey, parseSurvey } from './json.ts';
import { moveLongList } from './long-lists.ts';
import { MadeFiles } from './made-files.ts';
import { Namespace, type SurveyContext } from './namespace.ts';
import { pictureOf } from './pictures.ts';
import { noteOrder, shuffleQuestions } from './question-order.ts';
import { adopt } from './question.ts';
import { addEnabling, addVisibility } from './rules.ts';
import { SizeLimits } from './size-limits.ts';
import { SourceObject } from './source-object.ts';
import { localeOf, setText } from './text.ts';
import { addTriggers, settersAmong } from './triggers.ts';
import { setMessage } from './validators.ts';

function readPage(source: SourceObject, scope: Namespace): YamlMap {
  const { ledger } = scope.survey;
  const key = /^\p{L}[\p{L}\d_-]*$/u.test(source.name) ? source.name : undefined;
  const page = ledger.track<YamlMap>({ key }, source.place);
  setText(page, 'title', source.get('title'), scope);
  addVisibility(page, source, scope);
  addEnabling(page, source, scope);
  requireAny(page, source, scope);
  const description = source.get('description');
  const notes: YamlMap[] = description ? [ledger.track({ type: 'note' }, `${source.path}.description`)] : [];
  for (const note of notes) setText(note, 'text', description, scope);
  const elements = readElements(source, scope);
  adopt(page, elements.length > 0 ? [...notes, ...elements] : [], scope);
  source.reportUnread(noteOrder(page, source), ledger);
  return page;
}

function readPages(source: SourceObject, scope: Namespace): YamlMap[] {
  const listed = source.list(['pages']);
  if (listed.length > LIMITS.pages)
    throw new Error(`The survey has more than ${LIMITS.pages} pages. Split the form.`);
  const all =
    listed.length > 0
      ? listed.map((page) => readPage(page, scope))
      : [adopt({}, readElements(source, scope), scope)];
  const pages = all.filter((page) => isKept(page, scope));
  if (pages.length === 0) throw new Error('The survey has no questions.');
  return pages;
}

/** Drops the keys that were set early, for their order, and got no value, and writes an option with only a value as that value. */
function tidy(part: YamlMap, commented: Set<YamlMap>): void {
  for (const [key, value] of Object.entries(part)) {
    if (value === undefined) Reflect.deleteProperty(part, key);
    if (!Array.isArray(value) || key === 'default') continue;
    part[key] = value.map((item: unknown) => {
      if (!isRecord(item)) return item;
      if (item.value !== undefined && item.label === item.value) delete item.label;
      tidy(item, commented);
      return Object.keys(item).join() === 'value' && !commented.has(item) ? item.value : item;
    });
  }
}

function contextOf(source: SourceObject, name: string, mainLocale: string): SurveyContext {
  const clearing = source.string('clearInvisibleValues') ?? 'onComplete';
  return {
    ledger: new Ledger(),
    limits: new SizeLimits(),
    files: new MadeFiles(name),
    depth: 0,
    counts: { questions: 0, conditions: 0 },
    locales: new Set([mainLocale]),
    templates: source.list(['questionTemplates']).map(({ json }) => json),
    setters: settersAmong(source.list(['triggers'])),
    maxTextLength: source.number('maxTextLength'),
    clearsHidden: clearing.startsWith('onHidden'),
    storesHidden: clearing === 'none' || clearing === 'false',
    namesHidden: false,
    namesEntries: new Set(),
    later: [],
    conditions: new Map(),
    readers: [],
    calculations: [],
    parents: new Map(),
    positions: new Map(),
    outside: [],
  };
}

function startForm(source: SourceObject, name: string, scope: Namespace): YamlMap {
  const form = scope.survey.ledger.track<YamlMap>({ name, locales: undefined }, source.place);
  setText(form, 'name', source.get('title'), scope);
  setText(form, 'description', source.get('description'), scope);
  form.logo = pictureOf(source.get('logo'), 'logo', form, scope);
  if (
    /^(question|input)PerPage$/.test(String(source.json.questionsOnPageMode)) &&
    source.get('questionsOnPageMode')
  )
    form.layout = 'one-at-a-time';
  setMessage(form, 'submit', source.get('completeText'), scope);
  const preview = source.string('showPreviewBeforeComplete') ?? 'false';
  form.review = !['false', 'noPreview'].includes(preview) || undefined;
  return form;
}

/** The differences that belong to no single rule. */
function reportDifferences(
  form: YamlMap,
  { ledger, namesHidden, namesEntries, storesHidden }: SurveyContext,
): void {
  if (namesHidden)
    ledger.lose(form, behaviour('an answer now stops counting in rules as soon as its question is hidden'));
  if (storesHidden)
    ledger.lose(form, behaviour('the answers and calculations of what is hidden are no longer stored'));
  for (const repeat of namesEntries)
    ledger.lose(repeat, behaviour('rules now pass over an entry that is left blank'));
}

/** `name` stands in for a missing title. */
export function importSurveyJs(bytes: Uint8Array, name: string): Imported {
  const text = decodeSurvey(bytes);
  const source = new SourceObject(parseSurvey(text), '');
  const tag = source.string('locale') ?? 'en';
  const shown = localeOf(tag) ?? 'en';
  // Where the survey's language is one of the translations, the untranslated texts are English.
  const survey = contextOf(source, name, text.includes(`"${tag}":`) ? 'en' : shown);
  const { ledger } = survey;
  const scope = new Namespace(survey);
  const form = startForm(source, name, scope);
  form.pages = readPages(source, scope);
  for (const page of form.pages as YamlMap[]) survey.parents.set(page, form);
  addCalculatedValues(source, scope);
  addTriggers(form, source.list(['triggers']), scope);
  addEndings(form, source, scope);
  source.reportUnread(noteOrder(form, source), ledger);
  arrange(form, scope);
  for (const finish of survey.later) finish();
  reportDifferences(form, survey);

  const pages = form.pages as YamlMap[];
  for (const part of withDescendants(form)) moveLongList(part, survey);
  // Each condition of the source was counted as it was translated.
  for (const part of [...survey.conditions.keys(), ...withDescendants(form)])
    ledger.added.conditions.add(part);
  shuffleQuestions(form, pages);
  if (survey.outside.length > 0) {
    if (pages[0]!.when) pages.unshift({ key: 'from_link', fields: [] });
    (pages[0]!.fields as YamlMap[]).unshift(...survey.outside);
  }
  const locales = [...new Set([shown, ...survey.locales])];
  if (locales.join() !== 'en') form.locales = locales;
  tidy(form, new Set(ledger.losses.map(({ subject }) => subject)));
  return { form, ledger, source: survey.counts, files: survey.files.byName };
}
