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
import { pagesToTurn } from '../engine/drawn.ts';
import { localise, type FullLocalisedForm } from '../i18n/localise.ts';
import { endingOf, redirectUrl } from '../render/ending.ts';
import { engineFor } from '../fields/server-engine.ts';
import { BUILT_IN_TYPES, type SiteTypes } from '../fields/custom/site-types.ts';
import { placeRulesOf } from '../engine/claims.ts';
import { withOutcome } from '../engine/outcome.ts';
import { chooseReceipt } from '../engine/receipt.ts';
import { counted } from '../i18n/counted.ts';
import { rehearse, type Rehearsal } from './rehearse.ts';
import { situationOf, type Miss } from './situation.ts';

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

/** A test that looks only at what is shown or counted may leave answers out. Any other expects no error unless it lists some. */
function* errors(test: FormTest, { verdict, shortfall }: Rehearsal): Generator<Miss> {
  const isSent = (test.ending ?? test.outcome ?? test.receipt) !== undefined;
  const looksAtParts = (test.fields ?? test.shown ?? test.hidden ?? test.quotas ?? test.seats) !== undefined;
  if (test.errors === undefined && (test.outcome === 'refused' || (looksAtParts && !isSent))) return;
  const refused = shortfall.flatMap(({ kind, path }) =>
    path ? { field: path, code: kind === 'unique' ? kind : 'capacity' } : [],
  );
  const faults = [...verdict.faults, ...refused];
  if (test.outcome === undefined && shortfall.some(({ kind }) => kind === 'form'))
    yield ['answers', 'it is refused, as the form has too few places left'];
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

function filled(text: string, verdict: Verdict): string {
  return pipe(withOutcome(text, verdict), verdict);
}

function includes(whole: string, part: string): boolean {
  return whole.replace(/\s+/g, ' ').includes(part.replace(/\s+/g, ' '));
}

function* results(test: FormTest, localised: FullLocalisedForm, verdict: Verdict): Generator<Miss> {
  const { stored, ending } = test;
  for (const [path, expected] of Object.entries(isRecord(stored) ? stored : {})) {
    const actual = verdict.slots.get(path)?.value;
    const how = actual === undefined ? 'not stored' : `stored as ${JSON.stringify(actual)}`;
    if (JSON.stringify(asText(actual)) !== JSON.stringify(asText(expected)))
      yield ['stored', `${code(path)} is ${how}`];
  }
  if (ending === undefined || !verdict.outcome) return;
  const { text = localised.messages.thanks!, redirect } = endingOf(localised, verdict);
  const actual = redirect ? redirectUrl(redirect, verdict) : filled(text, verdict);
  if (!includes(actual, ending)) yield ['ending', `it ends with ${code(actual)}`];
}

function* places(test: FormTest, { verdict, claims }: Rehearsal): Generator<Miss> {
  const outcome = verdict.outcome ?? 'refused';
  if (test.outcome && test.outcome !== outcome) yield ['outcome', `the response is ${code(outcome)}`];
  const seats = claims[0]?.amount ?? 1;
  if (test.seats !== undefined && test.seats !== seats)
    yield ['seats', `it asks for ${counted(seats, 'place')}`];
  if (!test.quotas) return;
  const matched = claims.flatMap(({ kind, name }) => (kind === 'quota' ? name : []));
  yield* beyond('quotas', 'it also matches', matched, test.quotas);
  yield* beyond('quotas', 'it does not match', test.quotas, matched);
}

function* receipt(
  { receipt: expected }: FormTest,
  { form }: FullLocalisedForm,
  verdict: Verdict,
): Generator<Miss> {
  if (expected === undefined) return;
  const chosen = verdict.outcome && chooseReceipt(form.receipt ?? [], verdict);
  if (!chosen !== (expected === false))
    yield ['receipt', chosen ? 'a receipt is sent' : 'no receipt is sent'];
  if (!chosen || typeof expected !== 'string') return;
  const { subject = '', text = '' } = chosen.words ?? {};
  const actual = `${subject} ${filled(text, verdict)}`.trim();
  if (!includes(actual, expected))
    yield [
      'receipt',
      actual ? `the receipt reads ${code(actual)}` : 'the receipt has only the built-in words',
    ];
}

/** A screen-out ends the form after the page that a person turns, which may be one question. */
function inScreens(types: SiteTypes, localised: FullLocalisedForm): FullLocalisedForm {
  const { form } = localised;
  return { ...localised, form: { ...form, pages: pagesToTurn(types.answers, form) } };
}

function run(definition: Definition, test: FormTest, types: SiteTypes): Miss[] {
  if (!isRecord(test.answers)) return [['answers', '`answers` must be a set of keys']];
  const localised = localise(definition, test.locale);
  // Noon in UTC may be tomorrow in the form's own zone, so a fixed day is judged in UTC.
  const dated = test.today ? { ...localised, form: { ...localised.form, timezone: 'UTC' } } : localised;
  const now = test.today ? Date.parse(test.today) : undefined;
  const whole = judge(engineFor(types), inScreens(types, dated), test.answers, now);
  const unknown = unknownKeys(whole);
  if (unknown.length > 0) return unknown.map(({ field }) => ['answers', `there is no field ${code(field)}`]);
  const rules = placeRulesOf(dated.form);
  const { room, misses } = situationOf(test, rules);
  if (misses.length > 0) return misses;
  const rehearsal = rehearse(dated.form, rules, whole, room);
  const { verdict } = rehearsal;
  if (test.cancelled && verdict.outcome) verdict.outcome = 'cancelled';
  return [
    ...visibility(test, verdict),
    ...errors(test, rehearsal),
    ...places(test, rehearsal),
    ...results(test, localised, verdict),
    ...receipt(test, localised, verdict),
  ];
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
