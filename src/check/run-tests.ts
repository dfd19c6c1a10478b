import type { Diagnostic } from '../syntax/diagnostic.ts';
import type { ReadResult } from '../definition/read.ts';
import type { FormTest } from '../definition/tests.ts';
import { code } from '../syntax/phrases.ts';
import type { Definition } from '../engine/form.ts';
import { isRecord, listOf } from '../engine/input.ts';
import { judge } from '../engine/judge.ts';
import { isAsked } from '../engine/paging.ts';
import { pipe } from '../engine/pipe.ts';
import { unknownKeys } from '../engine/unknown-keys.ts';
import type { Verdict } from '../engine/verdict.ts';
import { localise, type FullLocalisedForm } from '../i18n/localise.ts';
import { endingOf, redirectUrl } from '../render/ending.ts';
import { engineFor } from '../fields/server-engine.ts';
import { BUILT_IN_TYPES, type SiteTypes } from '../fields/custom/site-types.ts';

/** The key of the test that failed, and how. */
type Miss = [key: keyof FormTest, message: string];

/** Those of `names` that are not among `others`, after the words that say what is wrong with them. */
function* beyond(key: keyof FormTest, words: string, names: string[], others: string[]): Generator<Miss> {
  const more = names.filter((name) => !others.includes(name));
  if (more.length > 0) yield [key, `${words} ${more.map(code).join(', ')}`];
}

function* visibility(test: FormTest, { slots }: Verdict): Generator<Miss> {
  if (test.fields) {
    const asked = [...slots.values()]
      .filter((slot) => isAsked(slot) && !slot.field.value)
      .map(({ path }) => path);
    yield* beyond('fields', 'it also asks', asked, test.fields);
    yield* beyond('fields', 'it does not ask', test.fields, asked);
  }
  for (const key of ['shown', 'hidden'] as const) {
    for (const name of test[key] ?? []) {
      const slot = slots.get(name);
      if (!slot) yield [key, `there is no field ${code(name)}`];
      else if (slot.shown !== (key === 'shown'))
        yield [key, `${code(name)} is ${slot.shown ? 'shown' : 'hidden'}`];
    }
  }
}

/** A test that looks only at what is shown may leave answers out. Any other expects no error unless it lists some. */
function* errors(test: FormTest, { faults }: Verdict): Generator<Miss> {
  if (test.errors === undefined && (test.fields ?? test.shown ?? test.hidden) && test.ending === undefined)
    return;
  const byCode = isRecord(test.errors) ? Object.entries(test.errors) : undefined;
  const expected =
    byCode?.map(([field, each]) => `${field}: ${each as string}`) ?? (listOf(test.errors) as string[]);
  const actual = faults.map((fault) => (byCode ? `${fault.field}: ${fault.code}` : fault.field));
  yield* beyond('errors', 'there are errors for', actual, expected);
  yield* beyond('errors', 'there is no error for', expected, actual);
}

/** A definition's values are all text, so that is how they are compared. */
function asText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asText);
  if (!isRecord(value)) return (value as string | undefined)?.toString();
  const entries = Object.entries(value).map(([key, each]) => [key, asText(each)]);
  return Object.fromEntries(entries.sort());
}

function* results(test: FormTest, localised: FullLocalisedForm, verdict: Verdict): Generator<Miss> {
  const { stored, ending } = test;
  for (const [path, expected] of Object.entries(isRecord(stored) ? stored : {})) {
    const actual = verdict.slots.get(path)?.value;
    const how = actual === undefined ? 'not stored' : `stored as ${JSON.stringify(actual)}`;
    if (JSON.stringify(asText(actual)) !== JSON.stringify(asText(expected)))
      yield ['stored', `${code(path)} is ${how}`];
  }
  if (ending === undefined || verdict.faults.length > 0) return;
  const { text = localised.messages.thanks!, redirect } = endingOf(localised, verdict);
  const actual = redirect ? redirectUrl(redirect, verdict) : pipe(text, verdict);
  const squeeze = (words: string): string => words.replace(/\s+/g, ' ');
  if (!squeeze(actual).includes(squeeze(ending))) yield ['ending', `it ends with ${code(actual)}`];
}

function run(definition: Definition, test: FormTest, types: SiteTypes): Miss[] {
  if (!isRecord(test.answers)) return [['answers', '`answers` must be a set of keys']];
  const localised = localise(definition, test.locale);
  // Noon in UTC may be tomorrow in the form's own zone, so a fixed day is judged in UTC.
  const dated = test.today ? { ...localised, form: { ...localised.form, timezone: 'UTC' } } : localised;
  const now = test.today ? Date.parse(test.today) : undefined;
  const verdict = judge(engineFor(types), dated, test.answers, now);
  const unknown = unknownKeys(verdict);
  if (unknown.length > 0) return unknown.map(({ field }) => ['answers', `there is no field ${code(field)}`]);
  return [...visibility(test, verdict), ...errors(test, verdict), ...results(test, localised, verdict)];
}

/** Runs a definition's `tests` through the server's own engine. */
export function runTests(reading: ReadResult, types = BUILT_IN_TYPES): Diagnostic[] {
  const { definition, tests = [], locate } = reading;
  if (!definition || !locate) return [];
  return tests.flatMap((test, index) =>
    run(definition, test, types).map(([key, message]) => ({
      severity: 'error' as const,
      ...locate(test, key),
      message: `the test ${test.name ? code(test.name) : index + 1} fails: ${message}`,
      fix: 'mend the form, or what the test expects',
    })),
  );
}
