import { text } from 'node:stream/consumers';
import { defineCommand } from 'citty';
import { studioAddress } from '../accounts/first-run.ts';
import { createLink, LINK_DAYS } from '../store/accounts/links.ts';
import { linkUrl } from '../accounts/links.ts';
import { membershipsOf } from '../store/accounts/members.ts';
import { parseRole, removeMember, setRole } from '../accounts/members.ts';
import {
  addUser,
  emailFault,
  nameFault,
  normaliseEmail,
  passwordFault,
  removeUser,
} from '../accounts/users.ts';
import { findUser, listUsers, resetPassword, type User } from '../store/accounts/users.ts';
import { readSettings } from '../config/settings.ts';
import { inTransaction, type Db } from '../store/db.ts';
import { chooseWorkspace, printRows, WORKSPACE_ARG } from './workspace.ts';
import { withStore } from './with-store.ts';
import { limitInWords } from '../accounts/form-limits.ts';
import { storedLimit } from '../store/accounts/form-limits.ts';
import { LIMIT_ARGS, limitFrom } from './user-limit.ts';

const EMAIL_ARG = { type: 'positional', required: true, description: 'The person’s email address' } as const;
const PASSWORD_ARG = {
  type: 'boolean',
  description: 'Read the password from standard input, instead of printing a single-use link',
} as const;

async function readPasswordHash(): Promise<string> {
  const password = (await text(process.stdin)).replace(/\r?\n$/, '');
  const fault = /[\r\n]/.test(password) ? 'Give the password on one line.' : passwordFault(password);
  if (fault) throw new Error(fault);
  return (await import('better-auth/crypto')).hashPassword(password);
}

async function printLink(...[db, purpose, details]: Parameters<typeof createLink>): Promise<void> {
  const studioUrl = await studioAddress(db, readSettings());
  console.error(`Send them this link. It works once, within ${LINK_DAYS} days:`);
  console.log(linkUrl(studioUrl, purpose, await createLink(db, purpose, details)));
}

async function requireUser(db: Db, email: string): Promise<User> {
  const user = await findUser(db, 'email', normaliseEmail(email));
  if (!user) throw new Error(`Nobody has the address "${email}". See "npx askwell user list".`);
  return user;
}

const add = defineCommand({
  meta: { name: 'add', description: 'Add a person to a workspace, or change their role in it' },
  args: {
    email: EMAIL_ARG,
    workspace: WORKSPACE_ARG,
    role: { type: 'string', default: 'owner', valueHint: 'owner|viewer', description: 'Their role there' },
    ...LIMIT_ARGS,
    name: { type: 'string', description: 'Default: the start of the address' },
    'password-stdin': PASSWORD_ARG,
  },
  async run({ args }) {
    const email = normaliseEmail(args.email);
    const name = args.name?.trim() ?? email.split('@')[0]!;
    const role = parseRole(args.role);
    const fault = emailFault(email) ?? nameFault(name);
    if (fault) throw new Error(fault);
    const passwordHash = args['password-stdin'] ? await readPasswordHash() : undefined;
    await withStore({}, async (store) => {
      const { db } = store;
      const workspace = await chooseWorkspace(store, args.workspace);
      const asked = await limitFrom(db, workspace, args);
      const known = await findUser(db, 'email', email);
      if (known && passwordHash) {
        throw new Error(
          `${email} has an account. Leave out --password-stdin, or use "npx askwell user reset ${email}".`,
        );
      }
      const held = known && (await membershipsOf(db, known.id)).find((each) => each.workspace === workspace);
      const onlyForms = asked === undefined ? (held?.onlyForms ?? null) : asked;
      // An owner of another workspace could have made this account under someone else's address.
      if (known && !known.emailVerified && !held) {
        console.error(`${email} signed up through a link, so the address is unchecked and they must accept.`);
        return printLink(db, 'join', { workspace, role, only_forms: storedLimit(onlyForms), label: email });
      }
      const id = await inTransaction(db, async (transaction) => {
        const userId =
          known?.id ?? (await addUser(transaction, { name, email, passwordHash, isVouchedFor: true }));
        await setRole(transaction, workspace, userId, role, asked);
        return userId;
      });
      const reach = onlyForms ? `, and sees ${limitInWords(onlyForms)}` : '';
      console.error(
        `${email} is now ${role === 'owner' ? 'an owner' : 'a viewer'} of "${workspace}"${reach}.`,
      );
      if (!known && !passwordHash) await printLink(db, 'new-password', { user_id: id });
    });
  },
});

const limit = defineCommand({
  meta: { name: 'limit', description: 'Choose which forms a member sees, and keep their role' },
  args: { email: EMAIL_ARG, workspace: WORKSPACE_ARG, ...LIMIT_ARGS },
  run: ({ args }) =>
    withStore({ create: false }, async (store) => {
      const { id, email } = await requireUser(store.db, args.email);
      const workspace = await chooseWorkspace(store, args.workspace);
      const onlyForms = await limitFrom(store.db, workspace, args);
      if (onlyForms === undefined) throw new Error('Give --forms with some handles, or --all-forms.');
      await inTransaction(store.db, async (db) => {
        const held = (await membershipsOf(db, id)).find((each) => each.workspace === workspace);
        if (!held) throw new Error(`${email} is not a member of "${workspace}".`);
        await setRole(db, workspace, id, held.role, onlyForms);
      });
      console.error(`${email} now sees ${limitInWords(onlyForms)} in "${workspace}".`);
    }),
});

const reset = defineCommand({
  meta: {
    name: 'reset',
    description: 'Replace a person’s password, unlock the account, and sign them out everywhere',
  },
  args: { email: EMAIL_ARG, 'password-stdin': PASSWORD_ARG },
  run: ({ args }) =>
    withStore({ create: false }, async ({ db }) => {
      const { id, email } = await requireUser(db, args.email);
      const passwordHash = args['password-stdin'] ? await readPasswordHash() : undefined;
      await inTransaction(db, (transaction) => resetPassword(transaction, id, passwordHash));
      console.error(`${email} is signed out, and the old password no longer works.`);
      if (!passwordHash) await printLink(db, 'new-password', { user_id: id });
    }),
});

const list = defineCommand({
  meta: { name: 'list', description: 'List each person’s address, name and workspaces' },
  run: () =>
    withStore({ create: false }, async ({ db }) => {
      const rows = (await listUsers(db)).map(async ({ id, email, name }) => {
        const places = (await membershipsOf(db, id)).map(
          ({ workspace, role, onlyForms }) =>
            `${workspace} (${role}${onlyForms ? `; ${limitInWords(onlyForms, Infinity)}` : ''})`,
        );
        return [email, name, places.join(', ')];
      });
      printRows(await Promise.all(rows), 'There are no accounts.');
    }),
});

const remove = defineCommand({
  meta: { name: 'remove', description: 'Delete an account, or take it out of one workspace' },
  args: {
    email: EMAIL_ARG,
    workspace: { type: 'string', description: 'Keep the account, and leave only this' },
  },
  run: ({ args }) =>
    withStore({ create: false }, async (store) => {
      const { db } = store;
      const { id, email } = await requireUser(db, args.email);
      const workspace = args.workspace && (await chooseWorkspace(store, args.workspace));
      if (workspace && !(await membershipsOf(db, id)).some((each) => each.workspace === workspace)) {
        throw new Error(`${email} is not a member of "${workspace}".`);
      }
      await inTransaction(db, (transaction) =>
        workspace ? removeMember(transaction, workspace, id) : removeUser(transaction, id),
      );
      console.error(workspace ? `${email} has left "${workspace}".` : `The account of ${email} is deleted.`);
    }),
});

export default defineCommand({
  meta: { name: 'user', description: 'Manage the people who sign in to the Studio' },
  subCommands: { add, limit, reset, list, remove },
});
