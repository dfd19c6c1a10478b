/** Which submissions a destination is sent. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { conditionFault } from '../../delivery/condition.ts';
import { shownTarget } from '../../delivery/destinations.ts';
import { whereHint } from '../../results/where/hint.ts';
import { questionsOf } from '../../results/where/questions.ts';
import { partInWords } from '../../results/where/words.ts';
import type { Destination } from '../../store/deliveries/tables.ts';
import { hiddenInputs, inputField, onceField } from '../controls.ts';
import { conditionMenus } from '../filters/condition-menus.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { badge, withCode } from '../widgets.ts';

/** To follow the first words of a hint. */
export function suchAs({ form }: FormVisit): string {
  const example = whereHint(form.definition);
  return example ? `, such as ${example}` : '';
}

export function conditionField(value: string | undefined, hint: string, error?: string): Element {
  const control = { autoComplete: ['off'], autoCapitalize: 'off', spellCheck: 'false', autoFocus: !!error };
  return inputField({ name: 'where', label: 'Only when', hint, error }, { value, ...control });
}

export function conditionLines({ form: { definition } }: FormVisit, { condition }: Destination): Child[] {
  if (condition === null) return [];
  const fault = conditionFault(definition, condition);
  if (!fault) return [h('p', 'Only when ', h('bdi', partInWords(questionsOf([definition]), condition)))];
  const effect = ' The form has changed, so it gets every submission until you mend ';
  return [h('p', badge('failing'), effect, h('code', condition), '.'), h('p', withCode(fault))];
}

/** After a post it shows what was typed, with a fault of the text or of the menus. */
export function conditionPage(
  visit: FormVisit,
  destination: Destination,
  errors: { where?: string; menus?: string } = {},
): Response {
  const { id, condition } = destination;
  const typed = Object.fromEntries(visit.body);
  const hint = `The conditions as text${suchAs(visit)}. Leave it empty for every submission.`;
  const panel = h(
    'div.panel',
    conditionMenus({ ...visit, query: typed }, questionsOf([visit.form.definition]), { error: errors.menus }),
    conditionField(typed.where ?? condition ?? undefined, hint, errors.where),
    h(
      'div.row',
      h('button.primary', { type: 'submit' }, 'Save'),
      h('a.button', { href: visit.formUrl('/delivery') }, 'Cancel'),
    ),
  );
  const action = visit.formUrl('/delivery/condition');
  return page(
    visit,
    { title: 'Condition', tab: '/delivery', status: (errors.where ?? errors.menus) ? 400 : 200 },
    h(
      'div.delivery',
      h('h2', `What goes to ${shownTarget(destination)}`),
      ...conditionLines(visit, destination),
    ),
    h(
      'p.muted',
      'Once a submission has met the condition, its later changes and its cancellation go there too.',
    ),
    h('form.filters', { method: 'post', action }, hiddenInputs({ id }), panel, onceField()),
  );
}
