import type { Element } from 'hast';
import { h } from 'hastscript';
import { formPath, type WorkspaceVisit } from '../route.ts';

/** For the card of a form that `failingForms` names. */
export function failingFlag(visit: WorkspaceVisit, handle: string): Element {
  const href = visit.workspaceUrl(`${formPath(handle)}/delivery`);
  return h(
    'p.error.failing',
    'Submissions are not reaching a destination. ',
    visit.role === 'owner' ? h('a', { href }, 'See why') : 'Tell an owner.',
  );
}
