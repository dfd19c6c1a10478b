import { defineCommand } from 'citty';
import { issueKeys, MOST_AT_ONCE } from '../accounts/form-keys.ts';
import { listKeys } from '../store/form-keys.ts';
import { linkWithKey } from '../intake/key-link.ts';
import { FORM_ARGS } from './form-args.ts';
import { revoke } from './key.ts';
import { withForm } from './with-form.ts';

const create = defineCommand({
  meta: { name: 'create', description: 'Print single-use links, one a line' },
  args: {
    ...FORM_ARGS,
    count: { type: 'string', default: '1', description: 'How many' },
    label: { type: 'string', default: '', description: 'Whom they are for' },
  },
  run: ({ args }) =>
    withForm(args, async ({ store, form, formId, site, settings }) => {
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
    }),
});

const list = defineCommand({
  meta: { name: 'list', description: 'Print each invitation’s id, date, state and label' },
  args: FORM_ARGS,
  run: ({ args }) =>
    withForm(args, async ({ store, formId }) => {
      for (const { id, createdAt, usedAt, label } of await listKeys(store.db, formId, 'invite')) {
        console.log([id, createdAt, usedAt ? 'used' : 'unused', label].join('\t'));
      }
    }),
});

export default defineCommand({
  meta: { name: 'invite', description: 'Make and revoke single-use links to a form' },
  subCommands: { create, list, revoke },
});
