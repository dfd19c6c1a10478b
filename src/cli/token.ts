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
  },
  run: ({ args }) =>
    withStore({}, async (store) => {
      const fault = nameFault(args.name);
      if (fault) throw new Error(`--name: ${fault}`);
      console.log(await createToken(store.db, await chooseWorkspace(store, args.workspace), args.name));
    }),
});

const list = defineCommand({
  meta: { name: 'list', description: 'List each token’s id, workspace, name and last use' },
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
      ]);
      printRows(rows, 'There are no tokens.');
    }),
});

const revoke = defineCommand({
  meta: { name: 'revoke', description: 'End a token at once' },
  args: { id: { type: 'positional', required: true, description: 'From `askwell token list`' } },
  run: ({ args }) =>
    withStore({ create: false }, async ({ db }) => {
      if (!(await revokeToken(db, args.id)))
        throw new Error('No token has this id. See "askwell token list".');
      console.error('The token no longer works.');
    }),
});

export default defineCommand({
  meta: { name: 'token', description: 'Manage workspace tokens, with which an MCP client reads' },
  subCommands: { create, list, revoke },
});
