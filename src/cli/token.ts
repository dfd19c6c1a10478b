import { defineCommand } from 'citty';
import { createToken, listTokens, revokeToken } from '../store/accounts/tokens.ts';
import { nameFault } from '../accounts/users.ts';
import { chooseWorkspace, printRows, WORKSPACE_ARG } from './workspace.ts';
import { withStore } from './with-store.ts';

const create = defineCommand({
  meta: { name: 'create', description: 'Print a new token. It is not shown again' },
  args: {
    workspace: WORKSPACE_ARG,
    name: { type: 'string', default: 'Command line', description: 'What will use it' },
    drafts: { type: 'boolean', description: 'It may also check and save drafts, which a person publishes' },
  },
  run: ({ args }) =>
    withStore({}, async (store) => {
      const fault = nameFault(args.name);
      if (fault) throw new Error(`--name: ${fault}`);
      const workspace = await chooseWorkspace(store, args.workspace);
      console.log(await createToken(store.db, workspace, args.name, { drafts: args.drafts }));
    }),
});

const list = defineCommand({
  meta: { name: 'list', description: 'List each token’s id, workspace, name, last use and access' },
  args: { workspace: { type: 'string', description: 'Only those of this workspace' } },
  run: ({ args }) =>
    withStore({ create: false }, async (store) => {
      const only = args.workspace && (await chooseWorkspace(store, args.workspace));
      const tokens = await listTokens(store.db, only);
      const rows = tokens.map((each) => [
        each.id,
        each.workspace,
        each.name,
        each.last_used_at ?? 'never used',
        each.drafts ? 'drafts' : 'read',
      ]);
      printRows(rows, 'There are no tokens.');
    }),
});

const revoke = defineCommand({
  meta: { name: 'revoke', description: 'End a token at once' },
  args: { id: { type: 'positional', required: true, description: 'From `npx askwell token list`' } },
  run: ({ args }) =>
    withStore({ create: false }, async ({ db }) => {
      if (!(await revokeToken(db, args.id)))
        throw new Error('No token has this id. See "npx askwell token list".');
      console.error('The token no longer works.');
    }),
});

export default defineCommand({
  meta: { name: 'token', description: 'Manage workspace tokens, with which an MCP client reads or drafts' },
  subCommands: { create, list, revoke },
});
