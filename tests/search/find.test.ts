import { describe, expect, test } from 'vitest';
import type { Answers } from '../../src/engine/submission.ts';
import { addNote } from '../../src/results/notes.ts';
import { excerptOf, tellingHits } from '../../src/results/search/excerpts.ts';
import {
  describeFound,
  EVERY_KIND,
  findEverywhere,
  pageOf,
  unsearchedIn,
  type FindOptions,
} from '../../src/results/search/find.ts';
import { compileSearch } from '../../src/results/search/search.ts';
import { saveAnswers } from '../../src/store/coming-back/saved-answers.ts';
import { inviteKey } from '../../src/store/form-keys.ts';
import { allForms } from '../../src/store/forms.ts';
import { insertInvitees } from '../../src/store/invitations/invitees.ts';
import { changeAnswers } from '../../src/store/places/change.ts';
import { keepPartials } from '../../src/store/studies/partials.ts';
import type { NewSubmission } from '../../src/store/submissions/rows.ts';
import { define } from '../parity/app.ts';
import { ENGINES, openForTest, submission } from '../store/fixtures.ts';

const FIELDS = `fields:
  - { key: name, type: text, label: Name }
  - { key: town, type: text, label: Town }
  - { key: guests, type: repeat, label: Guest, fields: [{ key: name, type: text, label: Their name }] }`;
const FORMS = [define('dinner', FIELDS), define('staff', FIELDS)];

describe.each(ENGINES)('$name', ({ createUrl }) => {
  async function start() {
    const store = await openForTest(await createUrl());
    await store.saveVersions(FORMS);
    const forms = await allForms(store.db);
    const versionOf = (form: string) => FORMS.find(({ handle }) => handle === form)!.version;
    const shown = { locale: 'en', notShown: '' };
    const find = (text: string, options: Partial<FindOptions> = {}, limit = 100) =>
      pageOf(findEverywhere(store, forms, text, { kinds: EVERY_KIND, ...options }), limit, describeFound);
    return {
      store,
      forms,
      find,
      async add(form: string, answers: Answers, rest: Partial<NewSubmission> = {}) {
        const added = await store.addSubmission(
          submission({ form, version: versionOf(form), answers, ...rest }),
        );
        return (added as { id: string }).id;
      },
      edit: (id: string, answers: Answers) =>
        changeAnswers(store.db, 'dinner', id, { version: versionOf('dinner'), answers, ...shown }),
      leave: (start: string, answers: Answers) =>
        keepPartials(store.db, [
          {
            form: 'dinner',
            start,
            version: versionOf('dinner'),
            channel: 'page',
            page: 'main',
            answers: JSON.stringify(answers),
            ...shown,
          },
        ]),
    };
  }

  test('a person is found wherever they are named, once, and every page size gives the same', async () => {
    const { store, find, add, edit, leave } = await start();
    const own = await add('dinner', { name: 'Sámple Pérson' });
    const spam = await add('dinner', { name: 'SAMPLE PERSON' }, { status: 'spam' });
    const screened = await add('dinner', { name: 'sample person' }, { outcome: 'screened' });
    const host = await add('dinner', {
      name: 'Host',
      guests: [{ name: 'Other' }, { name: 'Sample Person' }],
    });
    const noted = await add('dinner', { name: 'Noted' });
    await addNote(store, noted, 'Sample Person rang', { id: 'u', name: 'Owner' });
    const edited = await add('dinner', { name: 'Sample', town: 'Personville' });
    await edit(edited, { name: 'Renamed', town: 'Personville' });
    await edit(edited, { name: 'Renamed', town: 'Elsewhere' });
    await edit(await add('dinner', { name: 'Sample Other' }), { name: 'Nobody' });
    await leave('a', { name: 'Sample Person' });
    await leave('b', { name: 'Somebody' });

    const invite = (label: string) => ({
      label,
      email: `${label.length}@example.org`,
      locale: 'en',
      values: {},
    });
    const people = ['Sample Person', 'Sample Person Two', 'Else'].map(invite);
    const [named, anonymous] = await insertInvitees(store.db, 'staff', people, new Date().toISOString());
    await store.db.updateTable('form_keys').set({ is_named: 1 }).where('id', '=', named!).execute();
    const answerAs = (id: string) =>
      add('staff', { town: 'Here' }, { idempotency: { key: inviteKey(id), digest: '' } });
    const response = await answerAs(named!);
    await answerAs(anonymous!);

    const { shown } = await find('sample person');
    expect(shown).toMatchObject([
      { form: 'dinner', id: noted, fields: [], matched: [{ in: 'note', excerpt: 'Sample Person rang' }] },
      {
        id: host,
        fields: ['guests.name'],
        matched: [{ path: 'guests[1].name', label: 'Guest 2 › Their name' }],
      },
      { id: screened, outcome: 'screened' },
      { id: spam, status: 'spam' },
      { id: own, kind: 'submission', fields: ['name'] },
      { id: edited, fields: ['town', 'name'], matched: [{ earlier: true }, { earlier: true }] },
      { form: 'dinner', kind: 'partial', fields: ['name'] },
      { form: 'staff', kind: 'submission', id: response, matched: [{ label: 'Invited name' }] },
      ...[named, anonymous].sort().map((id) => ({ form: 'staff', kind: 'invitation', id })),
    ]);

    const paged: object[] = [];
    let cursor: string | undefined;
    do {
      const page = await find('sample person', { cursor }, 1);
      paged.push(...page.shown);
      cursor = page.nextCursor;
    } while (cursor);
    expect(paged).toEqual(shown);
    expect((await find('sample person', { kinds: ['submission'] })).shown).toEqual(shown.slice(0, 6));
    expect((await find(edited)).shown).toMatchObject([{ id: edited, matched: [{ in: 'id' }] }]);
  });

  test('the first of hundreds of edits is read, and a row says what its edits replaced too', async () => {
    const { store, find, add, edit } = await start();
    const id = await add('dinner', { name: 'Needle', town: 'First' });
    await edit(id, { name: 'Hay', town: 'Needle' });
    const [event] = await store.db.selectFrom('submission_events').selectAll().execute();
    const earlier = JSON.stringify({
      version: FORMS[0]!.version,
      keys: ['name'],
      answers: { name: 'Straw' },
    });
    const later = Array.from({ length: 600 }, () => ({ ...event!, seq: undefined, earlier }));
    await store.db.insertInto('submission_events').values(later).execute();
    expect((await find('first')).shown).toMatchObject([{ id, fields: ['town'] }]);
    expect((await find('needle')).shown).toMatchObject([{ id, fields: ['town', 'name'] }]);
  });

  test('it refuses to find everyone, stops when asked, and says what it cannot read', async () => {
    const { store, forms, find } = await start();
    for (const text of ['', ' \u200B '])
      await expect(find(text)).rejects.toThrow('Give something to look for');
    await expect(find('a'.repeat(501))).rejects.toThrow('500 characters at most');
    for (const cursor of ['x', 'partials.x.dinner', 'partials.1.absent'])
      await expect(find('a', { cursor })).rejects.toThrow('cursor');
    await expect(find('a', { signal: AbortSignal.abort() })).rejects.toThrow('cancelled');

    expect(await unsearchedIn(store, forms)).toBeUndefined();
    await saveAnswers(store.db, {
      form: 'staff',
      value: {},
      uploads: [],
      expiresAt: '2999-01-02T00:00:00.000Z',
    });
    expect(await unsearchedIn(store, forms)).toMatch(/1 response saved .* by 2999-01-02/);
    expect(await unsearchedIn(store, forms.slice(0, 1))).toBeUndefined();
  });
});

describe('excerpts', () => {
  const hitsOf = (text: string, answers: Answers) =>
    compileSearch([], text).hits({ id: '', version: '', answers, notes: [] });

  test('of a long text show each term, and cut no character', () => {
    const story = `${'the end '.repeat(500)}Needle${'😀'.repeat(500)}`;
    const pieces = excerptOf(hitsOf('the needle', { story })[0]!);
    const text = pieces.map(({ text, isMarked }) => (isMarked ? `[${text}]` : text)).join('');
    expect(text).toMatch(/^\[the\] end .*….* end \[Needle\]😀+…$/u);
    expect(text.length).toBeLessThan(260);
  });

  test('are of the answers that say most', () => {
    const hits = hitsOf('no gluten late', { a: 'not', b: 'No gluten', c: 'none', d: 'Late' });
    expect(tellingHits(hits).map(({ text }) => text)).toEqual(['No gluten', 'Late']);
  });
});
