import { defineCommand } from 'citty';
import { issueKeys, MOST_AT_ONCE } from '../accounts/form-keys.ts';
import { listKeys } from '../store/form-keys.ts';
import { linkWithKey } from '../intake/key-link.ts';
import { revoke } from './key.ts';
import { formCommand } from './with-form.ts';

const create = formCommand(
  'create',
  'Print single-use links, one a line',
  {
    count: { type: 'string', default: '1', description: 'How many' },
    label: { type: 'string', default: '', description: 'Whom they are for' },
  },
  async ({ store, form, formId, site, settings }, args) => {
    if (form.access !== 'invite')
      throw new Error(`${form.handle} takes no invitations. Set "access: invite" in its definition.`);
    const count = Number(args.count);
    if (!Number.isInteger(count) || count < 1 || count > MOST_AT_ONCE) {
      throw new Error(`--count must be a whole number from 1 to ${MOST_AT_ONCE}.`);
    }
    const origin = settings.publicUrl ?? `http://${settings.host}:${settings.port}`;
    const labels = Array<string>(count).fill(args.label);
    for (const { secret } of await issueKeys(store.db, formId, 'invite', labels))
      console.log(linkWithKey(origin, site, form, secret));
  },
);

const list = formCommand(
  'list',
  'Print each invitation’s id, date, state and label',
  {},
  async ({ store, formId }) => {
    for (const { id, createdAt, usedAt, label } of await listKeys(store.db, formId, 'invite')) {
      console.log([id, createdAt, usedAt ? 'used' : 'unused', label].join('\t'));
    }
  },
);

export default defineCommand({
  meta: { name: 'invite', description: 'Make and revoke single-use links to a form' },
  subCommands: { create, list, revoke },
});
