import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { tellingHits } from '../../results/search/excerpts.ts';
import type { Found } from '../../results/search/find.ts';
import type { Hit } from '../../results/search/search.ts';
import { outcomeBadge } from '../outcomes.ts';
import { formPath, type Query, type WorkspaceVisit } from '../route.ts';
import { badge, moment, withUnseen } from '../widgets.ts';
import { hitPair } from './hits.ts';

const KIND_NAMES = { submission: 'Submission', partial: 'Partial', invitation: 'Invitation' };

/** The instance that holds the best hit, such as `guests[1]`: the person may be only someone's guest. */
function instanceIn(hits: Hit[]): string | undefined {
  const [best] = hits.toSorted((a, b) => b.terms.length - a.terms.length);
  const [key, index] = best?.path ?? [];
  return typeof index === 'number' && !best!.isEarlier ? `${key}[${index}]` : undefined;
}

/** `number` tells the rows of a page apart for a screen reader. */
export function foundRow(visit: WorkspaceVisit, found: Found<OwnedForm>, number: number): Element {
  const { form, kind, id, at, status, outcome, hits } = found;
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
  const eraseUrl = url(`/submissions/${id}/erase`, { answer: instanceIn(hits) });
  return h(
    'li',
    isOwner ? h('input', { type: 'checkbox', name: 'id', value: id, ariaLabel: `Select ${name}` }) : null,
    h(
      'p.when',
      h('a', { href }, h('span.unseen', `${KIND_NAMES[kind]} ${number}, `), moment(at)),
      h('span', ...badges),
    ),
    h('dl.preview', tellingHits(hits).map(hitPair)),
    isOwner && kind === 'submission'
      ? h('a.button.erase-part', { href: eraseUrl }, withUnseen('Erase a part…', ` of ${name}`))
      : null,
  );
}
