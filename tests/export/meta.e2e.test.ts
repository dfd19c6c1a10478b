import { describe, expect, test } from 'vitest';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { addNote } from '../../src/results/notes.ts';
import { insertKeys, inviteKey, newKeyId, newKeySecret } from '../../src/store/form-keys.ts';
import { setNamed } from '../../src/store/invitations/naming.ts';
import { ENGINES, openForTest } from '../store/fixtures.ts';
import { formOf, table } from './party.ts';
import { text } from './support.ts';

const STUDY = `name: Study
pages:
  - { key: first, shuffle: true, fields: [{ key: notes, type: select, label: Notes, shuffle: true, options: [a, b, c] }] }
  - { key: second, shuffle: true, fields: [{ key: other, type: text, label: Other }] }
`;

const MEMBER = { id: 'member', name: 'Sample Person', viaAgent: false };

const recordsOf = ([header, ...rows]: string[][]) =>
  rows.map((row) => Object.fromEntries(header!.map((name, index) => [name, row[index]])));

describe.each(ENGINES)('on $name', ({ createUrl }) => {
  test('meta adds the outcome, duration, notes, and the position of all that was shuffled', async () => {
    const store = await openForTest(await createUrl());
    const { job, answer } = await formOf(STUDY, store);
    const order = { notes: ['c', 'a'], pages: ['second', 'first'] };
    const id = await answer({ notes: 'a' }, { duration: 42, order });
    for (const note of ['Called back', '=Done']) await addNote(store, id, note, MEMBER);

    expect(await text(exportJsonl(job))).not.toContain('Called back');
    expect(recordsOf(await table({ ...job, meta: true }))).toMatchObject([
      {
        outcome: 'complete',
        duration: '42',
        order: JSON.stringify(order),
        notes: 'a',
        _notes: 'Called back\n\n=Done',
        'order.pages.first': '2',
        'order.pages.second': '1',
        'order.notes.a': '2',
        'order.notes.b': '',
        'order.notes.c': '1',
      },
    ]);
    const line = JSON.parse(await text(exportJsonl({ ...job, meta: true })));
    expect(line).toMatchObject({ order, notes: ['Called back', '=Done'], answers: { notes: 'a' } });
    expect(line).not.toHaveProperty('extras');
    expect((await table({ ...job, meta: true, columns: 'other' }))[0]!.join()).toBe(
      'other,outcome,duration,_notes,order.pages.first,order.pages.second',
    );
  });

  test('an invitation is named only if the form said so then, and says so now', async () => {
    const store = await openForTest(await createUrl());
    const anonymous = 'name: Staff\naccess: invite\nfields: [{ key: q, type: text, label: Q }]\n';
    const { job, answer, publish } = await formOf(`${anonymous}anonymous: false`, store);
    for (const [label, isNamed] of [
      ['Named Person', true],
      ['Unnamed Person', false],
    ] as const) {
      const id = newKeyId();
      await insertKeys(store.db, job.form, 'invite', [{ id, label, secret: newKeySecret('invite') }]);
      await setNamed(store.db, job.form, id, isNamed);
      await answer({}, { idempotency: { key: inviteKey(id), digest: '' } });
    }
    const asked = { ...job, meta: true };
    expect(recordsOf(await table(asked)).map(({ invitation }) => invitation)).toEqual(['Named Person', '']);
    expect((await text(exportJsonl(asked))).match(/\w+ Person/g)).toEqual(['Named Person']);

    await publish(anonymous);
    expect(String(await table(asked)) + (await text(exportJsonl(asked)))).not.toMatch(/Person|invitation/);
  });
});
