import { expect, test, vi } from 'vitest';
import { Catalogue } from '../../src/catalogue/catalogue.ts';
import { pageCostFaults } from '../../src/check/page-cost.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { BUILT_IN_TYPES } from '../../src/fields/custom/site-types.ts';
import { inFairShare } from '../../src/intake/paging/fair-share.ts';

const form = (handle: string) =>
  readDefinition('name: A\nfields: [{ key: a, type: text, label: A }]', `${handle}.yaml`).definition!;

test('a form whose pages take longer than the limit is refused, with the way on', () => {
  const faults = (seconds: number) => {
    const usage = vi.spyOn(process, 'threadCpuUsage').mockReturnValue({ user: seconds * 1e6, system: 0 });
    const found = pageCostFaults(form('slow'), BUILT_IN_TYPES, 'slow.yaml');
    usage.mockRestore();
    return found;
  };
  expect(faults(1.4)).toEqual([]);
  expect(faults(1.6)).toMatchObject([{ severity: 'error', fix: 'split the form, or deploy it as a file' }]);
});

test('after a slow page, other forms come before that form’s next', async () => {
  const catalogue = new Catalogue({ definitions: [], islands: {}, theme: '', styles: {} });
  const [slow, other] = [form('slow'), form('other')];
  const order: string[] = [];
  const render = (name: string, ms: number) => () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    return String(order.push(name));
  };
  await Promise.all([
    inFairShare(catalogue, slow, render('slow', 50)),
    inFairShare(catalogue, slow, render('slow again', 0)),
    inFairShare(catalogue, other, render('other', 0)),
  ]);
  expect(order).toEqual(['slow', 'other', 'slow again']);
});
