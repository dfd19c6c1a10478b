import { defineCommand } from 'citty';
import { GRACE_HOURS, issueKeys, revokeKey, rotateKey } from '../accounts/form-keys.ts';
import { listKeys } from '../store/form-keys.ts';
import { BY_ID } from './form-args.ts';
import { formCommand } from './with-form.ts';

export const revoke = formCommand(
  'revoke',
  'Stop one from working, at once',
  BY_ID,
  ({ store, formId }, { id }) => revokeKey(store.db, formId, id),
);

const create = formCommand(
  'create',
  'Issue a key, and print only the key',
  { label: { type: 'string', default: '', description: 'What the key is for' } },
  async ({ store, form, formId }, { label }) => {
    if (form.access === 'invite')
      throw new Error(
        `${form.handle} takes invitations, not keys. Use "npx askwell invite create ${form.handle}".`,
      );
    const [key] = await issueKeys(store.db, formId, 'key', [label]);
    console.log(key!.secret);
  },
);

const rotate = formCommand(
  'rotate',
  `Print a new key in place of one that then works for ${GRACE_HOURS} more hours`,
  BY_ID,
  async ({ store, formId }, { id }) => console.log((await rotateKey(store.db, formId, id)).secret),
);

const list = formCommand(
  'list',
  'Print each key’s id, date, state and label',
  {},
  async ({ store, formId }) => {
    for (const { id, createdAt, expiresAt, label } of await listKeys(store.db, formId, 'key')) {
      console.log([id, createdAt, expiresAt ? `until ${expiresAt}` : 'active', label].join('\t'));
    }
  },
);

export default defineCommand({
  meta: { name: 'key', description: 'Issue, rotate and revoke the keys of a form' },
  subCommands: { create, list, rotate, revoke },
});
