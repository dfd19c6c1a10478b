import { describe, expect, test } from 'vitest';
import { indexForm } from '../../src/results/blocks/indexer.ts';
import { BLOCK_SIZES } from '../../src/results/blocks/format.ts';
import { finishErasures } from '../../src/results/erasure/finish.ts';
import { openErasable } from '../../src/results/erasure/parts.ts';
import { eraseParts, planErasure } from '../../src/results/erasure/plan.ts';
import { eraseSubmissions } from '../../src/results/deletion.ts';
import { addNote } from '../../src/results/notes.ts';
import { deleteExpired } from '../../src/results/retention.ts';
import { listErasures } from '../../src/store/erasure/log.ts';
import { inviteKey } from '../../src/store/form-keys.ts';
import { insertInvitees } from '../../src/store/invitations/invitees.ts';
import { ENGINES, submission } from '../store/fixtures.ts';
import { OWNER, startErasing } from './support.ts';

const DINNER = `
editable: true
fields:
  - { key: name, type: text, label: Name }
  - { key: email, type: email, label: Email, unique: true }
  - { key: age, type: number, label: Age }
  - { key: months, type: calculated, label: Months, value: age * 12 }
  - { key: diet, type: select, label: Diet, other: true, options: [Vegan] }
  - { key: photo, type: file, label: Photo }
  - key: guests
    type: repeat
    label: Guest
    fields:
      - { key: guest, type: text, label: Their name }
      - { key: child, type: boolean, label: A child }
      - { key: school, type: text, label: School, when: child == true }
      - { key: pass, type: file, label: Pass }
  - { key: party, type: calculated, label: Party, value: count(guests) + 1 }
`;

const PAGED = `
resume: true
partials: true
pages:
  - { key: one, fields: [{ key: name, type: text, label: Name }, { key: photo, type: file, label: Photo }] }
  - { key: two, fields: [{ key: city, type: text, label: City }] }
`;

describe.each(ENGINES)('$name', (engine) => {
  async function start(yaml = DINNER) {
    const site = await startErasing(engine);
    const form = await site.publish(yaml);
    const { store } = site;
    return {
      ...site,
      form,
      async add(answers: object, headers?: Record<string, string>): Promise<{ id: string; edit: string }> {
        const { status, body } = await form.submit(answers, headers);
        expect(status, JSON.stringify(body)).toBe(201);
        return body;
      },
      async upload(field: string, content: string, headers?: Record<string, string>) {
        const query = new URLSearchParams({ field, name: `${content}.txt` }).toString();
        const response = await site.send(`${form.api}/upload?${query}`, {
          method: 'POST',
          body: content,
          headers,
        });
        return ((await response.json()) as { file: { id: string } }).file;
      },
      async index() {
        await indexForm(store, form.formId, { sizes: { ...BLOCK_SIZES, leastRows: 1 } });
        expect(await store.db.selectFrom('block_parts').select('name').execute()).not.toEqual([]);
      },
      log: () => listErasures(store.db, [form.formId], { limit: 10 }),
      /** Posts the page with scripts off, with a file chosen. */
      async press(page: Awaited<ReturnType<typeof form.view>>, content?: string, intent?: string) {
        const body = new FormData();
        for (const [name, value] of page.entries()) body.append(name!, value!);
        if (content) body.append('photo', new File([content], 'photo.txt'));
        if (intent) body.append('_intent', intent);
        const init = { method: 'POST', body, headers: { Accept: 'text/html' } };
        return site.pageOf(await site.send(page.$('form').attr('action')!, init));
      },
      onlyId: async (table: 'submissions' | 'partials') =>
        (await store.db.selectFrom(table).select('id').executeTakeFirstOrThrow()).id,
    };
  }

  test('a submission goes with its edits, notes, files and index, and the log says only that', async () => {
    const { store, form, add, upload, index, response, erase, expectToRemove, isHeld, log } = await start();
    await add({ name: 'Bystander' });
    const { id, edit } = await add({ name: 'Firstname', photo: await upload('photo', 'firstphoto') });
    await response(edit).put({ name: 'Secondname', photo: await upload('photo', 'secondphoto') });
    await addNote(store, id, 'Notetext', OWNER);
    await index();
    await expectToRemove(['Firstname', 'Secondname', 'firstphoto', 'secondphoto', 'Notetext'], () =>
      erase(id),
    );
    expect(await isHeld('Bystander')).toBe(true);
    expect(await form.count()).toBe(1);
    expect((await response(edit).get()).status).toBe(404);
    await erase(id);
    expect(await log()).toMatchObject([
      { kind: 'submission', subject: id, actor_name: OWNER.name, part: null },
    ]);
  });

  test('a guest goes alone, from every edit, and the later guests keep their own answers', async () => {
    const { store, add, upload, index, response, erasePart, expectToRemove, answersOf, isHeld, log } =
      await start();
    const pass = await upload('guests[0].pass', 'guestpass');
    const last = { guest: 'Last', child: true, school: 'Hillside' };
    const photo = await upload('photo', 'hostphoto');
    const { id, edit } = await add({ name: 'Host', photo, guests: [last, { guest: 'Misspelt' }] });
    await response(edit).put({ name: 'Host', photo, guests: [{ guest: 'Needle', pass }, last] });
    await index();
    await expectToRemove(['Needle', 'Misspelt', 'guestpass'], () => erasePart(id, { answer: ['guests[0]'] }));
    expect(await answersOf(id)).toEqual({ name: 'Host', photo, guests: [last], party: 2 });
    expect((await store.getSubmission(id))!.notShown).not.toContain('school');
    expect(await isHeld('hostphoto')).toBe(true);
    expect(await log()).toMatchObject([{ kind: 'instance', subject: id, part: 'guests[0]' }]);
  });

  test('an answer takes its “other” text and what is calculated from it, and frees a unique value', async () => {
    const { form, add, erasePart, expectToRemove, answersOf } = await start();
    const email = 'needle@example.org';
    const { id } = await add({ name: 'Host', email, age: 41, diet: 'other', diet_other: 'Rarediet' });
    expect((await form.submit({ email })).status).not.toBe(201);
    await expectToRemove([email, 'Rarediet'], () => erasePart(id, { answer: ['email', 'age', 'diet'] }));
    expect(await answersOf(id)).toEqual({ name: 'Host', party: 1 });
    await add({ email });
  });

  test('a note goes alone, and so does what an answer held before an edit', async () => {
    const { store, add, index, response, erasePart, expectToRemove, answersOf, isHeld } = await start();
    const { id, edit } = await add({ name: 'Oldname' });
    await response(edit).put({ name: 'Newname' });
    for (const note of ['Keptnote', 'Needle']) await addNote(store, id, note, OWNER);
    await index();
    await expectToRemove(['Needle'], () => erasePart(id, { note: ['2'] }));
    await expectToRemove(['Oldname'], () => erasePart(id, { earlier: ['name'] }));
    expect(await answersOf(id)).toMatchObject({ name: 'Newname' });
    expect(await isHeld('Keptnote')).toBe(true);
  });

  test('a part that is not there is named, and a plan is refused once the numbers may have changed', async () => {
    const { store, form, add, erasePart, answersOf } = await start();
    const { id } = await add({ age: 3, guests: [{ guest: 'One' }, { guest: 'Two' }] });
    await expect(erasePart(id, { answer: ['guests[2]'] })).rejects.toThrow(
      'no answer “guests[2]”. It has: age',
    );
    await expect(erasePart(id, { answer: ['months'] })).rejects.toThrow('is calculated');
    const erasable = await openErasable(store, form.formId, id);
    const plan = planErasure(erasable, { answer: ['guests[0]'], earlier: [], note: [] });
    await eraseParts(store, plan, OWNER);
    await expect(eraseParts(store, plan, OWNER)).rejects.toThrow('has changed since');
    expect(await answersOf(id)).toMatchObject({ guests: [{ guest: 'Two' }] });
  });

  test('a page that was open before an erasure does not bring the answer back', async () => {
    const { form, add, erasePart, pageOf, answersOf } = await start();
    const { id, edit } = await add({ name: 'Host', guests: [{ guest: 'Needle' }] });
    const open = await form.view(`_edit=${edit}`);
    await erasePart(id, { answer: ['guests[0]'] });
    const again = await pageOf(await open.press());
    expect(again.response.status).toBe(409);
    expect(again.html).not.toContain('Needle');
    await again.press();
    expect(await answersOf(id)).toEqual({ name: 'Host', party: 1 });
  });

  test('a photo that was replaced before the submit goes with the submission, and a stranger’s stays', async () => {
    const { add, upload, erase, expectToRemove, isHeld } = await start();
    const key = { 'Idempotency-Key': 'one-response' };
    await upload('photo', 'firstphoto', key);
    await upload('photo', 'strangerphoto', { 'Idempotency-Key': 'another-response' });
    const { id } = await add({ photo: await upload('photo', 'secondphoto', key) }, key);
    await expectToRemove(['firstphoto', 'secondphoto'], () => erase(id));
    expect(await isHeld('strangerphoto')).toBe(true);
  });

  test('so does one that was replaced with scripts off', async () => {
    const { form, press, erase, expectToRemove, onlyId } = await start(PAGED);
    const first = await press(await press(await form.view(), 'firstphoto', 'next'), undefined, 'back');
    await press(await press(first, 'secondphoto', 'next'));
    await expectToRemove(['firstphoto', 'secondphoto'], async () => erase(await onlyId('submissions')));
  });

  test('a partial names no file, but its response’s uploads go with it', async () => {
    const { store, form, press, erase, expectToRemove, onlyId } = await start(PAGED);
    await press(await form.view(), 'firstphoto', 'next');
    const { answers } = await store.db.selectFrom('partials').select('answers').executeTakeFirstOrThrow();
    expect(answers).not.toContain('photo');
    await expectToRemove(['firstphoto'], async () => erase(await onlyId('partials')));
  });

  test.each(['partials', 'submissions'] as const)(
    'what was saved for later goes with its response in %s',
    async (table) => {
      const { store, form, press, erase, expectToRemove, onlyId } = await start(PAGED);
      const first = await form.view();
      first.fill({ name: 'Needle' });
      const second = await press(first, 'savedphoto', 'next');
      await press(second, undefined, 'later');
      // From the page as it was before the save, which does not name the link.
      if (table === 'submissions') await press(second);
      const saved = () => store.db.selectFrom('saved_answers').select('sealed').executeTakeFirstOrThrow();
      const { sealed } = await saved();
      await expectToRemove(['Needle', 'savedphoto', sealed!], async () => erase(await onlyId(table)));
    },
  );

  test('an invitation’s name goes alone, with its response, or with the answer that repeats it', async () => {
    const { store, form, erase, erasePart, expectToRemove, answersOf } = await start();
    const labels = ['Unanswered', 'Whole', 'Partly'].map((name) => `${name} Invitee`);
    const people = labels.map((label, at) => ({
      label,
      email: `invitee${at}@example.org`,
      locale: 'en',
      values: {},
    }));
    const ids = await insertInvitees(store.db, form.formId, people, new Date().toISOString());
    async function answerAs(at: number) {
      const idempotency = { key: inviteKey(ids[at]!), digest: '' };
      const { formId, definition } = form;
      const row = {
        form: formId,
        version: definition.version,
        answers: { name: labels[at]!, age: 30 },
        idempotency,
      };
      return ((await store.addSubmission(submission(row))) as { id: string }).id;
    }
    const [whole, partly] = [await answerAs(1), await answerAs(2)];
    await expectToRemove([labels[0]!, 'invitee0'], () => erase(ids[0]!));
    await expectToRemove([labels[1]!, 'invitee1'], () => erase(whole));
    await expectToRemove([labels[2]!, 'invitee2'], () => erasePart(partly, { answer: ['name'] }));
    expect(await answersOf(partly)).toEqual({ age: 30 });
  });

  test('a file that cannot be removed is reported, and removed at the next try', async () => {
    const { services, form, add, upload, expectToRemove } = await start();
    const { id } = await add({ photo: await upload('photo', 'stuckphoto') });
    const files = { ...services.files, remove: () => Promise.reject(new Error('The storage is down.')) };
    expect(await eraseSubmissions({ ...services, files }, form.formId, [id], OWNER)).toEqual({
      count: 1,
      unfinished: 'Some uploaded files could not be removed yet.',
    });
    await expectToRemove(['stuckphoto'], () => finishErasures(services));
  });

  test('retention leaves no text either, and is logged as one count', async () => {
    const { services, add, expectToRemove, log } = await start();
    for (const name of ['Needleone', 'Needletwo']) await add({ name });
    await expectToRemove(['Needle'], () => deleteExpired(services, new Date(Date.now() + 1000)));
    expect(await log()).toMatchObject([{ kind: 'expired', total: 2, subject: null }]);
  });
});
