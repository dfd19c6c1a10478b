import type { Element } from 'hast';
import { h } from 'hastscript';
import { inputField } from '../controls.ts';
import type { WorkspaceVisit } from '../route.ts';

/** On the page of forms, and above its own results. */
export function findBox(visit: WorkspaceVisit, value = '', error?: string): Element {
  const label = 'Find a person in all forms';
  const control = {
    type: 'search',
    value,
    required: true,
    autoComplete: ['off'],
    autoFocus: !!error,
    dir: 'auto',
  };
  return h(
    'form.find-box',
    { role: 'search', ariaLabel: 'All forms', action: visit.workspaceUrl('/find') },
    inputField(
      { name: 'search', id: 'sought', label, error },
      { ...control, placeholder: 'A name, an address or other words' },
    ),
    h('button', { type: 'submit' }, 'Find'),
  );
}
