/** The links to Cancel and Admit, for the Places tab and for a submission's page. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { everyField } from '../../engine/form.ts';
import type { Submission } from '../../engine/submission.ts';
import { submissionUrl } from '../inbox/place.ts';
import type { FormVisit, SubmissionVisit } from '../route.ts';
import { withUnseen } from '../widgets.ts';
import { hasPlacesTab } from './pools.ts';
import { viewOf } from './view.ts';

export type Deed = 'admit' | 'cancel';

/** Spam holds no place, and a screened response is not whole. */
export function deedsFor({ outcome, status }: Submission): Deed[] {
  if (status === 'spam' || outcome === 'screened') return [];
  if (outcome === 'waiting') return ['admit', 'cancel'];
  return outcome === 'complete' ? ['cancel'] : ['admit'];
}

/** From the Places tab, `tab` and the view lead back there. */
export function deedUrl(visit: FormVisit, id: string, deed: Deed, isFromTab: boolean): string {
  return isFromTab
    ? visit.formUrl(`/submissions/${encodeURIComponent(id)}/${deed}`, { tab: 'places', ...viewOf(visit) })
    : submissionUrl(visit, id, `/${deed}`);
}

export function rosterActions(visit: FormVisit, submission: Submission, name: string): Child {
  if (visit.role !== 'owner') return null;
  const links = deedsFor(submission).map((deed) =>
    h(
      'a.button',
      { href: deedUrl(visit, submission.id, deed, true) },
      withUnseen(deed === 'admit' ? 'Admit…' : 'Cancel…', name),
    ),
  );
  return h('div.row', links);
}

/** Nothing for a viewer, or where cancelling would mean nothing, as in a plain survey. */
export function placeActions(visit: SubmissionVisit): Element | undefined {
  const { submission, role } = visit;
  const { definition } = visit.form;
  const isSignUp =
    hasPlacesTab(definition) ||
    !!definition.editable ||
    everyField(definition.pages).some(({ unique }) => unique);
  const deeds =
    role === 'owner' && (isSignUp || submission.outcome !== 'complete') ? deedsFor(submission) : [];
  const links = deeds.map((deed) =>
    h(
      'a.button',
      { href: deedUrl(visit, submission.id, deed, false) },
      deed === 'admit' ? 'Admit…' : 'Cancel response…',
    ),
  );
  return links.length > 0 ? h('div.row.place-actions', links) : undefined;
}
