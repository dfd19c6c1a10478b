import { createStore } from '../../src/store/create.ts';
import { createQueries } from '../../src/store/queries.ts';
import { openSqlite } from '../../src/store/sqlite/database.ts';
import { definition, submission } from '../store/fixtures.ts';

const queries = createQueries(await openSqlite(':memory:'));
/** One store for a whole file, in memory. Each case has a form of its own. */
export const store = createStore(queries, queries, queries);
let forms = 0;

/** A job for a new form. `versions` are lists of fields, or changes to a definition; answers go to `v1`. */
export async function jobWith(versions, answerSets = []) {
  const handle = `form${++forms}`;
  await store.saveVersions(
    versions.map((each, index) =>
      Array.isArray(each)
        ? definition(`v${index + 1}`, each, handle)
        : { ...definition(`v${index + 1}`, each.fields, handle), locales: each.locales },
    ),
  );
  const job = { store, form: handle, filter: {} };
  await Promise.all(answerSets.map((answers) => add(job, { answers })));
  return job;
}

export const add = (job, changes) => store.addSubmission(submission({ form: job.form, ...changes }));

export const text = async (chunks) => (await Array.fromAsync(chunks)).join('');

export const isTrue = (key) => ({ source: key, tree: ['get', key] });

export const repeat = (key, fields) => ({ key, type: 'repeat', label: key, min: 0, max: 9, fields });

export const field = (key, more = {}) => ({ key, type: 'text', label: key, ...more });

export const GUESTS = [
  repeat('guests', [
    field('id'),
    field('hasPets', { type: 'boolean' }),
    { ...repeat('pets', [field('pet')]), when: isTrue('hasPets') },
  ]),
];

export const PARTY = { guests: [{ id: '007' }, { hasPets: true, pets: [{ pet: 'Cat' }, { pet: '=Dog' }] }] };
