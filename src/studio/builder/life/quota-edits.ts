/** A form's own tests name its quotas, so they follow when one is renamed or goes. */
import type { Edit, Path } from '../../../editing/document/index.ts';
import { scalarOf } from '../settings/written.ts';
import { listOf, valueAt, type Entries } from '../values.ts';

export function quotaKeys(form: Entries): string[] {
  return listOf(form.quotas).map((quota) => scalarOf(valueAt(quota, ['key'])));
}

function namesInTest(form: Entries, test: number, key: string): Path[] {
  return [['quotas'], ['full', 'quotas']].flatMap((list) => {
    const path = ['tests', test, ...list];
    return listOf(valueAt(form, path)).flatMap((name, index) => (name === key ? [[...path, index]] : []));
  });
}

export function renameQuota(form: Entries, index: number, key: string): Edit[] {
  const names = listOf(form.tests).flatMap((_, test) => namesInTest(form, test, quotaKeys(form)[index]!));
  return [['quotas', index, 'key'], ...names].map((path) => ({ op: 'set', path, value: key }));
}

/** The indexes of the tests that name this quota. */
function testsOfQuota(form: Entries, index: number): number[] {
  return [...listOf(form.tests).keys()].filter(
    (test) => namesInTest(form, test, quotaKeys(form)[index]!).length > 0,
  );
}

export function removeTestsOfQuota(form: Entries, index: number): Edit[] {
  const tests = testsOfQuota(form, index);
  if (tests.length > 0 && tests.length === listOf(form.tests).length)
    return [{ op: 'remove', path: ['tests'] }];
  return tests.toReversed().map((test) => ({ op: 'remove', path: ['tests', test] }));
}
