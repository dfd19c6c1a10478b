import { h, type Child } from 'hastscript';
import { listDestinations } from '../../store/deliveries/destinations.ts';
import { shownTarget } from '../../delivery/destinations.ts';
import { explainFailure } from '../../delivery/explain.ts';
import { counted } from '../../i18n/counted.ts';
import { getDelivery } from '../../store/deliveries/log.ts';
import {
  DESTINATION_KINDS,
  type Delivery,
  type Destination,
  type DestinationKind,
} from '../../store/deliveries/tables.ts';
import { troubleOf, type Trouble } from '../../store/deliveries/trouble.ts';
import { madeNotice } from '../made.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { badge, moment, problem, withUnseen } from '../widgets.ts';
import { conditionField, conditionLines, suchAs } from './condition.ts';
import { logSection } from './log.ts';
import { mailSection } from './mail-log.ts';
import { inputField, postButton, selectField, cardForm, capitalised } from '../controls.ts';

const KIND_NAMES: Record<DestinationKind, string> = { webhook: 'Webhook', slack: 'Slack', mail: 'Mail' };

function health({ kind, disabled_at }: Destination, trouble?: Trouble): Child[] {
  if (disabled_at) {
    return [
      h('p', badge('disabled'), ' Since ', moment(disabled_at), '. New submissions wait for it.'),
      h('p', explainFailure(kind, 'HTTP 410')),
    ];
  }
  if (!trouble) return [];
  const missing = `${counted(trouble.stuck, 'submission')} ${trouble.stuck === 1 ? 'has' : 'have'} not arrived.`;
  return [
    h('p', badge('failing'), ` ${missing} Last tried `, moment(trouble.attemptedAt), '.'),
    h('p', explainFailure(kind, trouble.outcome)),
  ];
}

async function entry(visit: FormVisit, destination: Destination): Promise<Child> {
  const { id, kind, disabled_at } = destination;
  const trouble = await troubleOf(visit.services.store.reports, destination);
  const target = shownTarget(destination);
  const named = (verb: string): Child => withUnseen(verb, ` ${target}`);
  const button = (path: string, verb: string): Child =>
    postButton(visit.formUrl(`/delivery/${path}`), named(verb), { id });
  return h(
    'li',
    h(
      'div.delivery',
      h('p', h('strong', KIND_NAMES[kind]), ` ${target}`),
      ...conditionLines(visit, destination),
      ...health(destination, trouble),
    ),
    h(
      'div.row',
      trouble && !disabled_at ? button('retry', 'Retry now') : null,
      disabled_at ? button('enable', 'Enable') : button('test', 'Send a test'),
      h(
        'a.button',
        { href: visit.formUrl('/delivery/condition', { id }) },
        withUnseen('Condition', ` of ${target}`),
      ),
      h('a.button', { href: visit.formUrl('/delivery/remove', { id }) }, named('Remove')),
    ),
  );
}

export function testFailure({ kind }: Destination, { outcome }: Delivery): Child {
  return problem(h('p', `The test failed. ${explainFailure(kind, outcome!)}`));
}

async function testNotice({ db, query }: FormVisit, destinations: Destination[]): Promise<Child> {
  const test = query.test ? await getDelivery(db, query.test) : undefined;
  const destination = destinations.find(({ id }) => id === test?.destination_id);
  return destination && test?.state === 'failed' ? testFailure(destination, test) : null;
}

/** What is wrong with a new destination, by its control. */
type Errors = Partial<Record<'target' | 'where', string>>;

function addForm(visit: FormVisit, errors?: Errors): Child {
  const error = errors?.target;
  const typed = (name: string): string | undefined => (errors && visit.body.get(name)) ?? undefined;
  const hint = 'Your receiver’s URL, a Slack incoming webhook’s URL, or one mail address.';
  const conditionHint = `Optional${suchAs(visit)}. Once it is added, Condition has menus for this.`;
  const control = { required: true, autoComplete: ['off'], inputMode: 'email', autoFocus: !!error };
  return cardForm(visit.formUrl('/delivery'), 'Add the destination', [
    selectField({ name: 'kind', label: 'Send by' }, capitalised(DESTINATION_KINDS), typed('kind')),
    inputField({ name: 'target', label: 'Address', hint, error }, { value: typed('target'), ...control }),
    conditionField(typed('where'), conditionHint, errors?.where),
  ]);
}

export async function deliveryPage(visit: FormVisit, notice?: Child, errors?: Errors): Promise<Response> {
  const destinations = await listDestinations(visit.db, visit.form.id);
  const entries = await Promise.all(destinations.map((each) => entry(visit, each)));
  return page(
    visit,
    { title: 'Delivery', tab: '/delivery', status: errors ? 400 : 200 },
    notice ?? (await madeNotice(visit)) ?? (await testNotice(visit, destinations)),
    ...(await mailSection(visit)),
    h('h2', 'Destinations'),
    h(
      'p.muted',
      'Each new submission, and each change to one, goes to every destination whose condition it meets. Spam goes only if you restore it. People who were screened out or over quota go only to webhooks, unless a condition asks about the outcome.',
    ),
    destinations.length > 0 ? h('ul.entries', ...entries) : null,
    addForm(visit, errors),
    ...(destinations.length > 0 ? await logSection(visit, destinations) : []),
  );
}
