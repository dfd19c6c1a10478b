// The guard checks the form in a route's path. An id in a query or a body is the handler's to check.
import { expect, test } from 'vitest';
import { setRole } from '../../src/accounts/members.ts';
import { findOwnedForm } from '../../src/catalogue/owned-forms.ts';
import { startJob } from '../../src/results/bulk/jobs.ts';
import { readHorizon, selectMatching } from '../../src/results/bulk/selection.ts';
import { listSummaryLinks } from '../../src/store/sharing/links.ts';
import { ROUTES } from '../../src/studio/routes.ts';
import { startOauth } from '../agents/in-process.ts';
import { define } from '../parity/app.ts';
import { submitTo } from './support.ts';

const FIELDS = 'fields: [{ key: note, type: text, label: Note }]';
const app = await startOauth(['mine', 'payroll'].map((handle) => define(handle, FIELDS)));
const { db, services } = app;
const payroll = (await findOwnedForm(services, 'default', 'payroll'))!;
const [owner, limited] = [await app.signIn('owner'), await app.signIn('viewer')];
await setRole(db, 'default', limited.id, 'owner', ['mine']);

const OWN: Record<string, string> = {
  workspace: 'default',
  form: 'mine',
  submission: await submitTo(app, 'mine', { note: 'Own' }),
};
const SECRET = 'confidential';
const submission = await submitTo(app, 'payroll', { note: SECRET });
for (const [path, fields] of Object.entries({
  '/filters?search=a': { name: SECRET },
  '/summary/links': { name: SECRET },
  '/access/keys': { label: SECRET },
  '/access/invites': { labels: SECRET },
  [`/submissions/${submission}/notes`]: { note: SECRET },
}))
  expect((await owner.visit(`/studio/w/default/forms/payroll${path}`, fields)).status, path).toBeLessThan(
    400,
  );
const erased = await submitTo(app, 'payroll', { note: 'Erased' });
await owner.visit('/studio/w/default/erase', { id: erased, confirmed: 'yes' });
const all = await selectMatching(services.store, payroll.id, {}, readHorizon(`999-${Date.now()}`));
const job = await startJob(services, payroll.id, all, 'read', { id: owner.id, name: 'Sample Person' });
await job.ended;
const [link] = await listSummaryLinks(db, payroll.id);

/** Every row, of any table, that belongs to the other form or to its submission or link. */
async function foreignRows() {
  const tables = await db.introspection.getTables();
  const rows = await Promise.all(
    tables.map(({ name }) =>
      db
        .selectFrom(name as 'summary_links')
        .selectAll()
        .execute(),
    ),
  );
  return rows
    .flat()
    .filter(
      (row) =>
        row.form === payroll.id ||
        Object.values(row).some((value) => value === submission || value === link!.id),
    );
}

const before = await foreignRows();
const ids = [...new Set([job.id, ...before.map(({ id }) => id)])].filter((id) => typeof id === 'string');

test('the other form has a submission, a job, a filter, a link, a key and an invitation', () => {
  expect(ids.length).toBeGreaterThanOrEqual(6);
});

test('the log of erasures has only their forms', async () => {
  const logFor = async (who: typeof owner) => (await who.visit('/studio/w/default/erasures')).text();
  expect(await logFor(owner)).toContain(erased);
  expect(await logFor(limited)).toContain('Nothing has been erased');
});

// Those that edit or close a form take no id, and would change the one that the others are tried on.
const routes = ROUTES.filter(
  ({ level, path, keepsToReach }) =>
    keepsToReach ?? (['form', 'submission'].includes(level) && !/\/(edit|build|history)\b/.test(path)),
);

test.each(routes.map((route) => [`${route.method} ${route.path}`, route] as const))(
  'with an id of another form, %s neither shows nor changes it',
  async (_name, { method, path }) => {
    const address = `/studio${path.replace(/:(\w+)/g, (_all, name: string) => OWN[name] ?? 'x')}`;
    const replyTo = async (id: string) => {
      const named = ['id', 'job', 'entry', 'link', 'cursor'].map((name) => [name, id]);
      const fields = { ...Object.fromEntries(named), status: 'spam', name: 'Changed', confirmed: 'yes' };
      const asked = `${address}?${new URLSearchParams(fields).toString()}`;
      return (await limited.visit(asked, method === 'POST' ? fields : undefined)).text();
    };
    for (const id of ids) expect(await replyTo(id)).not.toMatch(/confidential|payroll|Marked 1 /);
    expect(await foreignRows()).toEqual(before);
  },
);
