import { defineCommand } from 'citty';
import { GRACE_HOURS, issueKeys, revokeKey, rotateKey } from '../accounts/form-keys.ts';
import { listKeys } from '../store/form-keys.ts';
import { BY_ID, FORM_ARGS } from './form-args.ts';
import { withForm } from './with-form.ts';

export const revoke = defineCommand({
  meta: { name: 'revoke', description: 'Stop one from working, at once' },
  args: BY_ID,
  run: ({ args }) => withForm(args, ({ store, formId }) => revokeKey(store.db, formId, args.id)),
});

const create = defineCommand({
  meta: { name: 'create', description: 'Issue a key, and print only the key' },
  args: { ...FORM_ARGS, label: { type: 'string', default: '', description: 'What the key is for' } },
  run: ({ args }) =>
    withForm(args, async ({ store, form, formId }) => {
      if (form.access === 'invite')
        throw new Error(`${form.handle} takes invitations, not keys. Use "askwell invite create".`);
      const [key] = await issueKeys(store.db, formId, 'key', [args.label]);
      console.log(key!.secret);
    }),
});

const rotate = defineCommand({
  meta: {
    name: 'rotate',
    description: `Print a new key in place of one that then works for ${GRACE_HOURS} more hours`,
  },
  args: BY_ID,
  run: ({ args }) =>
    withForm(args, async ({ store, formId }) =>
      console.log((await rotateKey(store.db, formId, args.id)).secret),
    ),
});

const list = defineCommand({
  meta: { name: 'list', description: 'Print each key’s id, date, state and label' },
  args: FORM_ARGS,
  run: ({ args }) =>
    withForm(args, async ({ store, formId }) => {
      for (const { id, createdAt, expiresAt, label } of await listKeys(store.db, formId, 'key')) {
        console.log([id, createdAt, expiresAt ? `until ${expiresAt}` : 'active', label].join('\t'));
      }
    }),
});

export default defineCommand({
  meta: { name: 'key', description: 'Issue, rotate and revoke the keys of a form' },
  subCommands: { create, list, rotate, revoke },
});
