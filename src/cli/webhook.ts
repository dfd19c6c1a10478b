import { defineCommand, type CommandDef } from 'citty';
import { conditionFault, parseCondition } from '../delivery/condition.ts';
import { addDestination, findDestination, shownTarget, targetWarning } from '../delivery/destinations.ts';
import {
  enableDestination,
  listDestinations,
  removeDestination,
  setCondition,
} from '../store/deliveries/destinations.ts';
import { explainFailure } from '../delivery/explain.ts';
import { troubleOf } from '../store/deliveries/trouble.ts';
import { counted } from '../i18n/counted.ts';
import { firstAttempt, requestTest } from '../delivery/history.ts';
import type { Destination } from '../store/deliveries/tables.ts';
import { startDelivering } from '../delivery/worker.ts';
import { createLog } from '../errors/log.ts';
import { BY_ID } from './form-args.ts';
import { formCommand, type FormContext } from './with-form.ts';

/** Longer than an attempt can take. */
const TEST_PATIENCE_MS = 30_000;

const WHERE = {
  type: 'string',
  valueHint: 'expression',
  description: 'Deliver only submissions that meet it, such as "score <= 2"',
} as const;

function byId(
  name: string,
  description: string,
  act: (context: FormContext, destination: Destination) => Promise<void>,
): CommandDef {
  return formCommand(name, description, BY_ID, async (context, { id }) =>
    act(context, await findDestination(context.store.db, context.formId, id)),
  );
}

const add = formCommand(
  'add',
  'Add a destination, and print only a webhook’s signing secret',
  {
    url: { type: 'positional', required: true, description: 'https://…, or mailto:team@example.org' },
    slack: { type: 'boolean', description: 'The URL is a Slack incoming webhook' },
    where: WHERE,
  },
  async ({ store, form, formId, settings }, { url, slack, where = '' }) => {
    const kind = slack ? 'slack' : /^\s*mailto:/i.test(url) ? 'mail' : 'webhook';
    const wanted = { form: formId, kind, target: url, condition: parseCondition(form, where) } as const;
    const added = await addDestination(store.db, settings, wanted);
    if (added.secret) console.log(added.secret);
    const warning = targetWarning(settings, added);
    if (warning) console.error(`Added. ${warning}`);
  },
);

const list = formCommand(
  'list',
  'Print each destination’s id, kind, state and address, and its condition if it has one',
  {},
  async ({ store, form, formId }) => {
    for (const each of await listDestinations(store.db, formId)) {
      const state = each.disabled_at ? 'disabled' : 'active';
      const condition = each.condition === null ? [] : [each.condition.replace(/[\t\r\n]+/g, ' ')];
      console.log([each.id, each.kind, state, shownTarget(each), ...condition].join('\t'));
      const fault = each.condition && conditionFault(form, each.condition);
      if (fault)
        console.error(`The form has changed, so ${shownTarget(each)} gets every submission. ${fault}`);
      const trouble = await troubleOf(store.db, each);
      if (!trouble) continue;
      const missing = counted(trouble.stuck, 'submission');
      console.error(
        `Not yet delivered to ${shownTarget(each)}: ${missing}. ${explainFailure(each.kind, trouble.outcome)}`,
      );
    }
  },
);

const set = formCommand(
  'set',
  'Change which submissions a destination gets',
  { ...BY_ID, where: WHERE, all: { type: 'boolean', description: 'Remove its condition' } },
  async ({ store, form, formId }, { id, where = '', all = false }) => {
    const condition = parseCondition(form, where);
    if (all === (condition !== null)) throw new Error('Give either --where with a condition, or --all.');
    await setCondition(store.db, await findDestination(store.db, formId, id), condition);
  },
);

const remove = byId(
  'remove',
  'Remove a destination, with its log and all that waits for it',
  ({ store }, found) => removeDestination(store.db, found),
);

const enable = byId('enable', 'Resume a destination that answered 410', ({ store }, found) =>
  enableDestination(store.db, found),
);

const test = byId('test', 'Send a test through the outbox, and print the outcome', async (context, found) => {
  const { db } = context.store;
  const id = await requestTest(db, found);
  const worker = startDelivering({ ...context, log: createLog() }, id);
  const delivery = await firstAttempt(db, id, TEST_PATIENCE_MS).finally(() => worker.stop());
  if (!delivery) throw new Error('The test failed. No outcome yet.');
  if (delivery.state !== 'delivered')
    throw new Error(`The test failed. ${explainFailure(found.kind, delivery.outcome!)}`);
  console.log(`Delivered. ${delivery.outcome}.`);
});

export default defineCommand({
  meta: { name: 'webhook', description: 'Deliver a form’s submissions to a webhook, to Slack or by mail' },
  subCommands: { add, list, set, remove, enable, test },
});
