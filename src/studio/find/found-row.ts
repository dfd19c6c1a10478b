import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { tellingHits } from '../../results/search/excerpts.ts';
import type { Found } from '../../results/search/find.ts';
import { outcomeBadge } from '../outcomes.ts';
import { formPath, type Query, type WorkspaceVisit } from '../route.ts';
import { badge, moment, withUnseen } from '../widgets.ts';
import { hitPair } from './hits.ts';
import { caution, whoseName } from './whose.ts';

const KIND_NAMES = { submission: 'Submission', partial: 'Partial', invitation: 'Invitation' };

/** `number` tells the rows of a page apart for a screen reader. */
export function foundRow(visit: WorkspaceVisit, found: Found<OwnedForm>, number: number): Element {
  const { form, kind, id, at, status, outcome, hits, whose, mention } = found;
  const url = (path: string, query?: Query): string =>
    visit.workspaceUrl(formPath(form.handle) + path, query);
  const href = {
    submission: url(`/submissions/${id}`),
    partial: url('/partials/view', { id }),
    invitation: url('/access', { find: hits.find((hit) => hit.in === 'invitation')?.text.slice(0, 200) }),
  }[kind];
  const name = `${KIND_NAMES[kind].toLowerCase()} ${number}`;
  const isOwner = visit.role === 'owner';
  const badges: Child[] = [
    outcome && outcome !== 'complete' ? outcomeBadge(outcome) : null,
    ' ',
    badge(status ?? kind),
  ];
  const { search, cursor } = visit.query;
  const eraseUrl = url(`/submissions/${id}/erase`, { back: visit.workspaceUrl('/find', { search, cursor }) });
  // An invitation, and a response that only its invitation names, say whose they are in the hit.
  const isNamed = !!whose || !hits.some((hit) => hit.in === 'invitation');
  return h(
    'li',
    isOwner ? h('input', { type: 'checkbox', name: 'id', value: id, ariaLabel: `Select ${name}` }) : null,
    h(
      'p.when',
      h('a', { href }, h('span.unseen', `${KIND_NAMES[kind]} ${number}, `), moment(at)),
      h('span', ...badges),
    ),
    h(
      'div.finding',
      isNamed ? h('p.whose', whoseName(whose)) : null,
      h('dl.preview', tellingHits(hits).map(hitPair)),
      isOwner ? caution(mention) : null,
    ),
    isOwner && kind === 'submission'
      ? h('a.button.erase-part', { href: eraseUrl }, withUnseen('Erase a part…', ` of ${name}`))
      : null,
  );
}
