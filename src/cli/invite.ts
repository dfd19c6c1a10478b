import { defineCommand } from 'citty';
import { issueKeys, listKeys, MOST_AT_ONCE } from '../server/keys/form-keys.ts';
import { linkWithKey } from '../server/keys/links.ts';
import { revoke } from './key.ts';
import { HANDLE, withForm } from './with-form.ts';

const create = defineCommand({
  meta: { name: 'create', description: 'Print single-use links, one a line' },
  args: {
    handle: HANDLE,
    count: { type: 'string', default: '1', description: 'How many' },
    label: { type: 'string', default: '', description: 'Whom they are for' },
  },
  run: ({ args }) =>
    withForm(args.handle, async ({ store, form, site, settings }) => {
      if (form.access !== 'invite')
        throw new Error(`${form.handle} takes no invitations. Set "access: invite" in its definition.`);
      const count = Number(args.count);
      if (!Number.isInteger(count) || count < 1 || count > MOST_AT_ONCE) {
        throw new Error(`--count must be a whole number from 1 to ${MOST_AT_ONCE}.`);
      }
      const origin = settings.publicUrl ?? `http://${settings.host}:${settings.port}`;
      for (const { secret } of await issueKeys(
        store.db,
        form.handle,
        'invite',
        Array<string>(count).fill(args.label),
      )) {
        console.log(linkWithKey(origin, site, form, secret));
      }
    }),
});

const list = defineCommand({
  meta: { name: 'list', description: 'Print each invitation’s id, date, state and label' },
  args: { handle: HANDLE },
  run: ({ args }) =>
    withForm(args.handle, async ({ store, form }) => {
      for (const { id, createdAt, usedAt, label } of await listKeys(store.db, form.handle, 'invite')) {
        console.log([id, createdAt, usedAt ? 'used' : 'unused', label].join('\t'));
      }
    }),
});

export default defineCommand({
  meta: { name: 'invite', description: 'Make and revoke single-use links to a form' },
  subCommands: { create, list, revoke },
});
