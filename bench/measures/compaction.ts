import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openStore } from '../../src/store/open.ts';
import { sqlitePath } from '../../src/store/sqlite/path.ts';
import { median, type Result, type Row } from '../support/result.ts';
import { ANSWERS, fillStore, HANDLE, storeOnDisk } from '../support/submit.ts';

/** The first is just under the size that is compacted unasked. */
const SIZES = [120_000, 400_000];
const ROUNDS = 3;

async function measureAt(rows: number): Promise<Row[]> {
  const url = await fillStore(storeOnDisk(), rows);
  const name = `${Math.round(statSync(sqlitePath(url)!).size / 1e6)} MB, ${rows.toLocaleString('en')} rows`;
  const store = await openStore(url);
  const arrival = { form: HANDLE, version: 'earlier', channel: 'page', locale: 'en', status: 'new' } as const;
  const [wipes, waits]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    const began = performance.now();
    const wiping = store.wipe!({ isAsked: true }).then(() => wipes.push(performance.now() - began));
    let longest = 0;
    do {
      const sent = performance.now();
      await store.addSubmission({ ...arrival, answers: ANSWERS });
      longest = Math.max(longest, performance.now() - sent);
    } while (!(await Promise.race([wiping, sleep(2)])));
    waits.push(longest);
  }
  await store.close();
  return [
    { name: `${name}: the compaction`, value: median(wipes) },
    { name: `${name}: a submission’s longest wait`, value: median(waits) },
  ];
}

export default async function measureCompaction(): Promise<Result> {
  const rows: Row[] = [];
  for (const size of SIZES) rows.push(...(await measureAt(size)));
  return {
    description: `Milliseconds, the median of ${ROUNDS}, while submissions arrive one after another.`,
    rows,
  };
}
