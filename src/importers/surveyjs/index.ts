import { isRecord } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { Ledger, type YamlMap, type Imported } from '../imported.ts';
import { SizeLimits } from './size-limits.ts';
import { adopt, readElements } from './elements.ts';
import { addCalculatedValues, addEndings, addTriggers } from './form-logic.ts';
import { decodeSurvey, parseSurvey } from './json.ts';
import { addVisibility } from './rules.ts';
import { Namespace, type SurveyContext } from './namespace.ts';
import { SourceObject } from './source-object.ts';
import { localeOf, setText } from './text.ts';
import { setMessage } from './validators.ts';
import { noteOrder, shuffleQuestions } from './question-order.ts';

function readPage(source: SourceObject, scope: Namespace): YamlMap {
  const { ledger } = scope.survey;
  const key = /^\p{L}[\p{L}\d_-]*$/u.test(source.name) ? source.name : undefined;
  const page = ledger.track<YamlMap>({ key }, source.place);
  setText(page, 'title', source.get('title'), scope);
  addVisibility(page, source, scope);
  const description = source.get('description');
  const notes: YamlMap[] = description ? [ledger.track({ type: 'note' }, `${source.path}.description`)] : [];
  for (const note of notes) setText(note, 'text', description, scope);
  adopt(page, [...notes, ...readElements(source, scope)], scope);
  source.reportUnread(noteOrder(page, source), ledger);
  return page;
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

/** `name` stands in for a missing title. */
export function importSurveyJs(bytes: Uint8Array, name: string): Imported {
  const text = decodeSurvey(bytes);
  const source = new SourceObject(parseSurvey(text), '');
  const ledger = new Ledger();
  const tag = source.string('locale') ?? 'en';
  const shown = localeOf(tag) ?? 'en';
  const survey: SurveyContext = {
    ledger,
    limits: new SizeLimits(),
    depth: 0,
    counts: { questions: 0, conditions: 0 },
    // Where the survey's language is one of the translations, the untranslated texts are English.
    locales: new Set([text.includes(`"${tag}":`) ? 'en' : shown]),
    templates: source.list(['questionTemplates']).map(({ json }) => json),
    later: [],
    parents: new Map(),
    outside: [],
  };
  const scope = new Namespace(survey);
  const form = ledger.track<YamlMap>({ name, locales: undefined }, source.place);
  setText(form, 'name', source.get('title'), scope);
  setText(form, 'description', source.get('description'), scope);
  setMessage(form, 'submit', source.get('completeText'), scope);
  const preview = source.string('showPreviewBeforeComplete') ?? 'false';
  form.review = !['false', 'noPreview'].includes(preview) || undefined;

  const listed = source.list(['pages']);
  if (listed.length > LIMITS.pages)
    throw new Error(`The survey has more than ${LIMITS.pages} pages. Split the form.`);
  const pages =
    listed.length > 0
      ? listed.map((page) => readPage(page, scope))
      : [adopt({}, readElements(source, scope), scope)];
  form.pages = pages;
  for (const page of pages) survey.parents.set(page, form);
  addCalculatedValues(form, source, scope);
  addTriggers(form, source, scope);
  addEndings(form, source, scope);
  source.reportUnread(noteOrder(form, source), ledger);
  for (const finish of survey.later) finish();
  shuffleQuestions(form, pages);

  if (survey.outside.length > 0) {
    if (pages[0]!.when) pages.unshift({ fields: [] });
    (pages[0]!.fields as YamlMap[]).unshift(...survey.outside);
  }
  const locales = [...new Set([shown, ...survey.locales])];
  if (locales.join() !== 'en') form.locales = locales;
  tidy(form, new Set(ledger.losses.map(({ subject }) => subject)));
  return { form, ledger, source: survey.counts };
}
