/** Which submissions a destination is sent. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { conditionFault } from '../../delivery/condition.ts';
import { shownTarget } from '../../delivery/destinations.ts';
import type { Destination } from '../../store/deliveries/tables.ts';
import { cardForm, hiddenInputs, inputField } from '../controls.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { badge, withCode } from '../widgets.ts';

export function conditionField(value: string | undefined, error?: string): Element {
  const hint =
    'Optional. A condition on the answers, as in a filter: score <= 2. Without one, it gets every submission.';
  const control = { autoComplete: ['off'], autoCapitalize: 'off', spellCheck: 'false', autoFocus: !!error };
  return inputField({ name: 'where', label: 'Only when', hint, error }, { value, ...control });
}

export function conditionLines({ form }: FormVisit, { condition }: Destination): Child[] {
  if (condition === null) return [];
  const fault = conditionFault(form.definition, condition);
  if (!fault) return [h('p.condition', 'Only when ', h('bdi', condition))];
  return [
    h(
      'p',
      badge('failing'),
      ' The form has changed, so it gets every submission until you mend ',
      h('code', condition),
      '.',
    ),
    h('p', withCode(fault)),
  ];
}

export function conditionPage(visit: FormVisit, destination: Destination, error?: string): Response {
  const { id, condition } = destination;
  const value = error ? (visit.body.get('where') ?? '') : (condition ?? undefined);
  return page(
    visit,
    { title: 'Condition', tab: '/delivery', status: error ? 400 : 200 },
    h('h2', `What goes to ${shownTarget(destination)}`),
    ...conditionLines(visit, destination),
    cardForm(visit.formUrl('/delivery/condition'), 'Save the condition', [
      hiddenInputs({ id }),
      conditionField(value, error),
      h(
        'p.muted',
        'Once a submission has met the condition, its later changes and its cancellation go there too.',
      ),
    ]),
    h('p', h('a', { href: visit.formUrl('/delivery') }, 'Back to Delivery')),
  );
}
