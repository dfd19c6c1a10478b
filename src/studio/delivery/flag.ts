import type { Element } from 'hast';
import { h } from 'hastscript';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { whyFormSendsNone } from '../../services/mail-readiness.ts';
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

/** For the card of a form whose receipts this server cannot send. */
export function noMailFlag(visit: WorkspaceVisit, { definition, handle, isLive }: OwnedForm): Element | null {
  if (!isLive || !definition.receipt || !whyFormSendsNone(visit.services, definition)) return null;
  const href = visit.workspaceUrl(`${formPath(handle)}/delivery`);
  return h(
    'p.flag',
    'No mail goes out to respondents. ',
    visit.role === 'owner' ? h('a', { href }, 'See why') : null,
  );
}
