import { expect, test } from 'vitest';
import { chooseColumns } from '../../src/results/export/columns/choose.ts';
import { offeredColumns } from '../../src/results/export/columns/offered.ts';
import { planExport } from '../../src/results/export/plan.ts';
import { DINNER, formOf } from './party.ts';

const EARLIER = `name: Dinner
fields:
  - { key: contact, type: text, label: Contact }
  - { key: guests, type: number, label: How many guests? }
`;
const LATEST = `${DINNER}  - { key: contact, type: group, label: Contact, fields: [{ key: phone, type: tel, label: Phone }] }
  - { key: status, type: matrix, label: Status, rows: [Now], columns: [Single, Married] }
  - { key: notes, type: ranking, label: Notes, shuffle: true, options: [a, b] }
`;

test.each([false, true])('each tick chooses its own columns and no others (wide: %s)', async (wide) => {
  const { job, publish } = await formOf(EARLIER);
  await publish(LATEST);
  const versions = await job.store.listVersions(job.form);
  const { all } = await planExport({ ...job, wide }, versions);
  const offered = offeredColumns(all, versions[0]!.version);
  for (const { name, columns } of offered) expect(chooseColumns(all, { columns: name })).toEqual(columns);
  const namesOf = (kind) => offered.flatMap((each) => (each.kind === kind ? each.name : [])).join(' ');
  expect(namesOf('question')).toBe(
    'name email menu badge ratings photo passport guests# guests.guest guests.guestEmail guests.diet guests.papers phone answers.status notes',
  );
  expect(namesOf('earlier')).toBe('contact');
  expect(namesOf('fact')).toContain('status outcome reason updatedAt duration _notes');
  expect(new Set(offered.map(({ title }) => title)).size).toBe(offered.length);
});
