import type { Element } from 'hast';
import { h } from 'hastscript';

/** On the consent page, and in the form that makes a workspace token. */
export function draftsBox(isTicked: boolean, error?: string): Element {
  const control = {
    type: 'checkbox',
    id: 'drafts',
    name: 'drafts',
    checked: isTicked,
    ariaDescribedBy: error ? ['drafts-hint', 'drafts-error'] : ['drafts-hint'],
    ariaInvalid: error && 'true',
  };
  return h(
    'div.drafts-box',
    h('input', control),
    h('label', { htmlFor: 'drafts' }, 'Let it save drafts of forms'),
    h('p.muted#drafts-hint', 'Visitors see no change until a person publishes the draft.'),
    error ? h('p.error#drafts-error', error) : null,
  );
}
