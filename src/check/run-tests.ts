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
import { SERVER_ENGINE } from '../fields/server-engine.ts';

/** The key of the test that failed, and how. */
type Miss = [key: keyof FormTest, message: string];

const quote = (names: string[]): string => names.map(code).join(', ');

function differences(
  key: keyof FormTest,
  expected: string[],
  actual: string[],
  [extra, missing]: [string, string],
): Miss[] {
  const more = actual.filter((name) => !expected.includes(name));
  const fewer = expected.filter((name) => !actual.includes(name));
  return [
    ...(more.length > 0 ? [`${extra} ${quote(more)}`] : []),
    ...(fewer.length > 0 ? [`${missing} ${quote(fewer)}`] : []),
  ].map((message) => [key, message]);
}

function visibility({ fields, shown = [], hidden = [] }: FormTest, { slots }: Verdict): Miss[] {
  const asked = [...slots.values()].filter((slot) => isAsked(slot) && !slot.field.value);
  const expectEach = (key: 'shown' | 'hidden', names: string[]): Miss[] =>
    names.flatMap((name): Miss[] => {
      const slot = slots.get(name);
      if (!slot) return [[key, `there is no field ${code(name)}`]];
      return slot.shown === (key === 'shown')
        ? []
        : [[key, `${code(name)} is ${slot.shown ? 'shown' : 'hidden'}`]];
    });
  return [
    ...(fields
      ? differences(
          'fields',
          fields,
          asked.map(({ path }) => path),
          ['it also asks', 'it does not ask'],
        )
      : []),
    ...expectEach('shown', shown),
    ...expectEach('hidden', hidden),
  ];
}

/** A test that looks only at what is shown may leave answers out. Any other expects no error unless it lists some. */
function errors(test: FormTest, { faults }: Verdict): Miss[] {
  if (test.errors === undefined && (test.fields ?? test.shown ?? test.hidden) && test.ending === undefined)
    return [];
  const byCode = isRecord(test.errors) ? Object.entries(test.errors) : undefined;
  const expected =
    byCode?.map(([field, each]) => `${field}: ${each as string}`) ?? (listOf(test.errors) as string[]);
  const actual = faults.map((fault) => (byCode ? `${fault.field}: ${fault.code}` : fault.field));
  return differences('errors', expected, actual, ['there are errors for', 'there is no error for']);
}

/** A definition's values are all text, so that is how they are compared. */
function asText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asText);
  if (isRecord(value))
    return Object.fromEntries(
      Object.entries(value)
        .map(([key, each]) => [key, asText(each)])
        .sort(),
    );
  return (value as string | undefined)?.toString();
}

function results({ stored, ending }: FormTest, localised: FullLocalisedForm, verdict: Verdict): Miss[] {
  const misses = Object.entries(isRecord(stored) ? stored : {}).flatMap(([path, expected]): Miss[] => {
    const actual = verdict.slots.get(path)?.value;
    const isSame = JSON.stringify(asText(actual)) === JSON.stringify(asText(expected));
    return isSame
      ? []
      : [
          [
            'stored',
            `${code(path)} is ${actual === undefined ? 'not stored' : `stored as ${JSON.stringify(actual)}`}`,
          ],
        ];
  });
  if (ending === undefined || verdict.faults.length > 0) return misses;
  const { text = localised.messages.thanks!, redirect } = endingOf(localised, verdict);
  const actual = redirect ? redirectUrl(redirect, verdict) : pipe(text, verdict);
  const squeeze = (words: string): string => words.replace(/\s+/g, ' ');
  return squeeze(actual).includes(squeeze(ending))
    ? misses
    : [...misses, ['ending', `it ends with ${code(actual)}`]];
}

function run(definition: Definition, test: FormTest): Miss[] {
  if (!isRecord(test.answers)) return [['answers', '`answers` must be a set of keys']];
  const localised = localise(definition, test.locale);
  // Noon in UTC may be tomorrow in the form's own zone, so a fixed day is judged in UTC.
  const dated = test.today ? { ...localised, form: { ...localised.form, timezone: 'UTC' } } : localised;
  const verdict = judge(SERVER_ENGINE, dated, test.answers, test.today ? Date.parse(test.today) : undefined);
  const unknown = unknownKeys(verdict).map(({ field }): Miss => [
    'answers',
    `there is no field ${code(field)}`,
  ]);
  return unknown.length > 0
    ? unknown
    : [...visibility(test, verdict), ...errors(test, verdict), ...results(test, localised, verdict)];
}

/** Runs a definition's `tests` through the server's own engine. */
export function runTests({ definition, tests = [], locate }: ReadResult): Diagnostic[] {
  if (!definition || !locate) return [];
  return tests.flatMap((test, index) =>
    run(definition, test).map(([key, message]) => ({
      severity: 'error' as const,
      ...locate(test, key),
      message: `the test ${test.name ? code(test.name) : index + 1} fails: ${message}`,
      fix: 'mend the form, or what the test expects',
    })),
  );
}
