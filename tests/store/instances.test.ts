import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { createLink, findLink } from '../../src/store/accounts/links.ts';
import { redeemLink } from '../../src/accounts/links.ts';
import { membersOf } from '../../src/store/accounts/members.ts';
import { removeMember, setRole } from '../../src/accounts/members.ts';
import { addUser } from '../../src/accounts/users.ts';
import { putDraft } from '../../src/store/drafts.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { definition, ENGINES, openForTest, readAll, submission } from './fixtures.ts';

const actor = { id: 'u', name: 'Owner', viaAgent: false };
const person = (n) => ({ name: 'A', email: `${n}@example.com`, isVouchedFor: true });
const winners = async (tries) => (await Promise.allSettled(tries)).filter((t) => t.status === 'fulfilled');

describe.each(ENGINES)('two instances on $name', ({ createUrl }) => {
  async function openTwo() {
    const url = await createUrl();
    return Promise.all([openForTest(url), openForTest(url)]);
  }

  test('save versions at once, in any order', async () => {
    const stores = await openTwo();
    const forms = (version) => ['a', 'b', 'c'].map((handle) => definition(version, [], handle));
    await Promise.all([stores[0].saveVersions(forms('v1')), stores[1].saveVersions(forms('v2').reverse())]);
    const latest = await stores[0].db
      .selectFrom('versions')
      .select('version')
      .where('recency', '=', 2)
      .execute();
    expect(['v1,v1,v1', 'v2,v2,v2']).toContain(latest.map(({ version }) => version).join());
  });

  test('keep the counts right while both triage the same submissions', async () => {
    const stores = await openTwo();
    const added = await Promise.all(Array.from({ length: 20 }, () => stores[0].addSubmission(submission())));
    const ids = added.map(({ id }) => id);
    await Promise.all(
      ['spam', 'new', 'spam', 'spam', 'new', 'spam'].flatMap((status, n) => [
        setStatus(stores[n % 2].db, 'meetup', ids, status, actor),
        stores[n % 2].addSubmission(submission()),
      ]),
    );
    const kept = (await readAll(stores[0])).filter(({ status }) => status !== 'spam');
    expect(await stores[1].countSubmissions('meetup')).toBe(kept.length);
  });

  test('never show a later seq while an earlier one is uncommitted', async () => {
    const [first, second] = await openTwo();
    const { id } = await first.addSubmission(submission());
    let adding;
    await first.db.transaction().execute(async (db) => {
      const row = await db.selectFrom('submissions').selectAll().executeTakeFirstOrThrow();
      await db
        .insertInto('submissions')
        .values({ ...row, seq: undefined, id: 'slow' })
        .execute();
      adding = second.addSubmission(submission());
      await sleep(200);
      expect(await readAll(second)).toHaveLength(1);
    });
    const last = await adding;
    expect((await readAll(second)).map((each) => each.id)).toEqual([id, 'slow', last.id]);
  });

  test('an upload is claimed or swept, never both', async () => {
    const [first, second] = await openTwo();
    for (let n = 0; n < 30; n++) {
      const id = `upload-${n}`;
      await first.addUpload({ id, form: 'meetup', field: 'f', name: 'a', type: 't', size: 1, sha256: '' });
      const [{ kind }, swept] = await Promise.all([
        first.addSubmission(submission({ uploads: [id] })),
        sleep(n % 5).then(() => second.removeAbandonedUploads(new Date(Date.now() + 1000))),
      ]);
      expect(kind).toBe(swept.includes(id) ? 'missing-upload' : 'stored');
    }
  });

  test('one set-up link is used, one owner stays, and one draft is saved', async () => {
    const dbs = (await openTwo()).map(({ db }) => db);
    const links = await Promise.all(
      dbs.map(async (db) => findLink(db, 'set-up', await createLink(db, 'set-up'))),
    );
    const setUps = dbs.map((db, n) => redeemLink(db, links[n], (inside) => addUser(inside, person(n))));
    const made = await winners(setUps);
    expect(made).toHaveLength(1);

    const owners = [made[0].value, await addUser(dbs[0], person(2))];
    for (const id of owners) await setRole(dbs[0], 'w', id, 'owner');
    await winners(
      dbs.map((db, n) => db.transaction().execute((inside) => removeMember(inside, 'w', owners[n]))),
    );
    expect(await membersOf(dbs[0], 'w')).toHaveLength(1);

    const draft = {
      workspace: 'w',
      handle: 'h',
      file: 'h.yaml',
      ancestors: [],
      savedBy: 'A',
      viaAgent: false,
      savedAt: '',
    };
    const saved = await Promise.all(
      dbs.map((db, n) => putDraft(db, { ...draft, text: `${n}\0` }, undefined)),
    );
    expect(saved.sort()).toEqual([false, true]);
  });
});
