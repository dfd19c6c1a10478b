import { text } from 'node:stream/consumers';
import { defineCommand } from 'citty';
import { issueKeys, MOST_AT_ONCE, renewInvite } from '../accounts/form-keys.ts';
import { personName, standingsOf } from '../accounts/invitations/standing.ts';
import { readInvitees, type Invitees } from '../accounts/invitees.ts';
import type { IssuedKey } from '../store/form-keys.ts';
import { linkWithKey } from '../intake/key-link.ts';
import { BY_ID } from './form-args.ts';
import { remind, send } from './invite-mail.ts';
import { revoke } from './key.ts';
import { formCommand, type FormContext } from './with-form.ts';

function linkOf({ settings, site, form }: FormContext, { secret }: IssuedKey): string {
  return linkWithKey(settings.publicUrl ?? `http://${settings.host}:${settings.port}`, site, form, secret);
}

function withOneLabel(typedCount: string, label: string): Invitees {
  const count = Number(typedCount);
  if (!Number.isInteger(count) || count < 1 || count > MOST_AT_ONCE)
    throw new Error(`--count must be a whole number from 1 to ${MOST_AT_ONCE}.`);
  const isList = readInvitees(label).labels.length > 1;
  const remarks = isList ? ['--label is one label. For a link for each person in it, use --names.'] : [];
  return { labels: Array<string>(count).fill(label), remarks };
}

const create = formCommand(
  'create',
  'Print single-use links, one a line',
  {
    names: {
      type: 'string',
      description: 'A list of people, as in the Studio. Prints each link, a tab and the name',
    },
    'names-stdin': { type: 'boolean', description: 'Read that list from standard input' },
    count: { type: 'string', default: '1', description: 'How many, without names' },
    label: { type: 'string', default: '', description: 'One label for all of those' },
  },
  async (context, args) => {
    const { store, form, formId } = context;
    if (form.access !== 'invite')
      throw new Error(`${form.handle} takes no invitations. Set "access: invite" in its definition.`);
    const ways = [args.names !== undefined, args['names-stdin'], args.count !== '1' || args.label];
    if (ways.filter(Boolean).length > 1)
      throw new Error('Give one of --names, --names-stdin, or --count with --label.');
    const names = args['names-stdin'] ? await text(process.stdin) : args.names;
    const { labels, remarks } =
      names === undefined ? withOneLabel(args.count, args.label) : readInvitees(names);
    for (const each of await issueKeys(store.db, formId, 'invite', labels))
      console.log(linkOf(context, each) + (names === undefined ? '' : `\t${each.label}`));
    for (const remark of remarks) console.error(remark);
  },
);

const renew = formCommand(
  'renew',
  'Print a new link in place of an unused one, which stops at once',
  BY_ID,
  async (context, { id }) => {
    console.log(linkOf(context, await renewInvite(context.store.db, context.formId, id)));
  },
);

const list = formCommand(
  'list',
  'Print each invitation’s id, date, state and label, and what became of its mail',
  {},
  async ({ store, form, formId }) => {
    for (const each of await standingsOf(store.db, formId, form)) {
      const cells = [each.id, each.createdAt, each.hasAnswered ? 'used' : 'unused', personName(each)];
      console.log(cells.concat(each.mail ?? []).join('\t'));
    }
  },
);

export default defineCommand({
  meta: { name: 'invite', description: 'Make, mail and revoke single-use links to a form' },
  subCommands: { create, send, remind, list, renew, revoke },
});
