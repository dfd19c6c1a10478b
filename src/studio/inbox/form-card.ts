import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { othersIn } from '../../results/outcomes.ts';
import { ownsAll } from '../../store/accounts/person.ts';
import type { Places } from '../../store/places/read.ts';
import type { OutcomeCounts } from '../../store/submissions/by-outcome.ts';
import type { Activity, DraftOpening } from '../../store/workspace-overview.ts';
import { failingFlag, noMailFlag } from '../delivery/flag.ts';
import { builderUrl } from '../editor/state.ts';
import { stateBadge, type FormState } from '../form-state.ts';
import { countedOutcome } from '../outcomes.ts';
import { cardFill } from '../places/fill.ts';
import { formPath, type WorkspaceVisit } from '../route.ts';
import { count, figures, moment, withUnseen } from '../widgets.ts';

/** A form, or a draft that is not one yet. */
export interface Listed {
  handle: string;
  name: string;
  state: FormState;
  form?: OwnedForm;
  activity?: Activity;
  /** Where not all of its submissions are complete. */
  outcomes?: OutcomeCounts;
  places?: Places;
  draft?: DraftOpening;
  hasFailingDelivery?: boolean;
}

function activityFigures({ unread, total, latestAt }: Activity, outcomes?: OutcomeCounts): Child {
  const others = outcomes ? othersIn(outcomes).map((outcome) => countedOutcome(outcomes, outcome)) : [];
  const pairs = figures('dl', {
    New: unread > 0 ? h('strong', count(unread)) : '0',
    ...(others.length > 0 ? { Complete: count(outcomes!.complete) } : { Total: count(total) }),
    Latest: h('small', latestAt ? moment(latestAt) : 'None yet'),
  });
  return [others.length > 0 ? h('p.muted', `Not complete: ${others.join(', ')}`) : null, pairs];
}

export function formCard(visit: WorkspaceVisit, listed: Listed): Element {
  const { handle, name, state, form, activity, outcomes, places, draft, hasFailingDelivery } = listed;
  const tab = (path: string): string => visit.workspaceUrl(formPath(handle) + path);
  const builder = form ? tab('/build') : builderUrl(visit, handle);
  const link = (href: string, words: string): Child => h('a', { href }, withUnseen(words, ` (${name})`));
  return h(
    'li.card',
    h(
      'div.heading',
      h('h2', h('a', { href: form ? tab('') : builder, dir: 'auto' }, name)),
      stateBadge(state),
    ),
    h('p.muted', h('bdi', handle), state.detail ? [' · ', state.detail as Element | string] : null),
    form && draft ? h('p.flag', 'Has unpublished changes') : null,
    hasFailingDelivery ? failingFlag(visit, handle) : null,
    places && cardFill(places, (words) => link(tab('/places'), words)),
    form && noMailFlag(visit, form),
    activity
      ? activityFigures(activity, outcomes)
      : h(
          'p.muted.saved',
          'Not published yet. Saved by ',
          h('bdi', draft!.savedBy),
          ', ',
          moment(draft!.savedAt),
        ),
    h(
      'div.card-links',
      form ? link(tab(''), 'Answers') : null,
      link(builder, 'Build'),
      form?.isLive ? link(tab('/share'), 'Share') : null,
      ownsAll(visit) && (draft || form?.isLive)
        ? link(visit.workspaceUrl('/new', { from: handle }), 'Duplicate')
        : null,
    ),
  );
}
