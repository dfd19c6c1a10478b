import type { Child } from 'hastscript';
import { parseCondition } from '../../delivery/condition.ts';
import { addDestination, findDestination, shownTarget, targetWarning } from '../../delivery/destinations.ts';
import { firstAttempt, requestTest } from '../../delivery/history.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { questionsOf } from '../../results/where/questions.ts';
import { enableDestination, removeDestination, setCondition } from '../../store/deliveries/destinations.ts';
import { DESTINATION_KINDS, type Destination } from '../../store/deliveries/tables.ts';
import { retryStuck } from '../../store/deliveries/trouble.ts';
import { confirmPage, goneAlready } from '../confirm.ts';
import { foldMenus } from '../filters/typed.ts';
import { showMade } from '../made.ts';
import { isMarked } from '../once.ts';
import { redirect, orRefusal } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { conditionPage } from './condition.ts';
import { deliveryPage, testFailure } from './delivery-page.ts';

const TEST_PATIENCE_MS = 5000;

export function back(visit: FormVisit, done: string): Response {
  return redirect(visit, visit.formUrl('/delivery'), done);
}

function withDestination(
  act: (visit: FormVisit, destination: Destination) => Response | Promise<Response>,
): (visit: FormVisit) => Promise<Response> {
  return async (visit) => {
    const id = visit.body.get('id') ?? visit.query.id;
    if (!id) throw new Refusal(400, 'The request names no destination.');
    const found = await orRefusal(() => findDestination(visit.db, visit.form.id, id));
    if (!(found instanceof Refusal)) return act(visit, found);
    return goneAlready(visit, visit.formUrl('/delivery'), 'That destination has been removed.', found);
  };
}

function checkedCondition({ form }: FormVisit, typed: string): Promise<string | null | Refusal> {
  return orRefusal(() => Promise.resolve(parseCondition(form.definition, typed)));
}

export async function postDestination(visit: FormVisit): Promise<Response> {
  const { services, db, form, body } = visit;
  const kind = DESTINATION_KINDS.find((each) => each === body.get('kind'));
  if (!kind) return deliveryPage(visit, null, { target: 'Choose a webhook, Slack or mail.' });
  const condition = await checkedCondition(visit, body.get('where') ?? '');
  if (condition instanceof Refusal) return deliveryPage(visit, null, { where: condition.message });
  const wanted = { form: form.id, kind, target: body.get('target') ?? '', condition };
  const added = await orRefusal(() => addDestination(db, services.settings, wanted));
  if (added instanceof Refusal) return deliveryPage(visit, null, { target: added.message });
  const warning = targetWarning(services.settings, added);
  const done = warning ? `Added. ${warning}` : 'Added.';
  if (!added.secret) return back(visit, done);
  const made = {
    message: `${done} Your receiver checks signatures with this secret.`,
    secrets: [{ what: 'the signing secret', text: added.secret }],
  };
  return showMade(visit, made, visit.formUrl('/delivery'), (notice: Child) => deliveryPage(visit, notice));
}

export const askForCondition = withDestination((visit, destination) => conditionPage(visit, destination));

export const postCondition = withDestination(async (visit, destination) => {
  const typed = Object.fromEntries(visit.body);
  const {
    where = '',
    needsMenus,
    lacksValue,
    unlisted,
  } = foldMenus(typed, questionsOf([visit.form.definition]));
  if (needsMenus) return conditionPage(visit, destination);
  if (unlisted) return conditionPage(visit, destination, { menus: unlisted });
  if (lacksValue)
    return conditionPage(visit, destination, { menus: 'Give the condition a value, or choose no question.' });
  const condition = await checkedCondition(visit, where);
  if (condition instanceof Refusal) return conditionPage(visit, destination, { where: condition.message });
  await setCondition(visit.db, destination, condition);
  return back(visit, condition === null ? 'Saved. It gets every submission.' : 'Saved the condition.');
});

export const postTest = withDestination(async (visit, destination) => {
  const { db } = visit;
  const delivery = await firstAttempt(db, await requestTest(db, destination), TEST_PATIENCE_MS);
  if (!delivery) return back(visit, 'The test is on its way. The log will show its outcome.');
  if (delivery.state === 'delivered') return back(visit, 'The test was delivered.');
  return isMarked(visit)
    ? redirect(visit, visit.formUrl('/delivery', { test: delivery.id }))
    : deliveryPage(visit, testFailure(destination, delivery));
});

export const askToRemove = withDestination((visit, destination) =>
  confirmPage(visit, {
    question: 'Remove this destination?',
    effects: [
      `New submissions no longer go to ${shownTarget(destination)}. Its log is deleted, and what still waits for it is never sent.`,
      'The submissions themselves stay in the inbox.',
    ],
    button: 'Remove it',
    action: visit.formUrl('/delivery/remove'),
    values: { id: destination.id },
    back: visit.formUrl('/delivery'),
    tab: '/delivery',
  }),
);

export const postRemove = withDestination(async (visit, destination) => {
  await removeDestination(visit.db, destination);
  return back(visit, 'Removed.');
});

export const postEnable = withDestination(async (visit, destination) => {
  await enableDestination(visit.db, destination);
  return back(visit, 'Enabled. What waited is being sent.');
});

export const postRetry = withDestination(async (visit, destination) => {
  const queued = await retryStuck(visit.db, destination);
  return back(
    visit,
    queued ? `Trying ${counted(queued, 'submission')} again.` : 'Nothing waits for another try.',
  );
});
