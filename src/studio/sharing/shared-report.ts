/** What a reader sees under the title. The owner's preview is the same. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { isNarrowed } from '../../results/filter.ts';
import type { Shared } from '../../results/sharing/hide.ts';
import { SMALLEST_GROUP } from '../../results/sharing/small-groups.ts';
import type { SharedView } from '../../results/sharing/view.ts';
import { drawSummary } from '../summary/report.ts';
import { emptyCard, zonedMoment } from '../widgets.ts';

const HIDDEN_GROUPS = `Some groups are hidden: those of fewer than ${SMALLEST_GROUP} people, and any that would give one away.`;
const MERGED_GROUPS = `“Others” holds the groups of fewer than ${SMALLEST_GROUP} people, and any that would give one away.`;
const LEFT_OUT = `To protect those who answered, this page leaves out what could identify them, and any question that fewer than ${SMALLEST_GROUP} answered.`;

function figures({ summary, hasSamples, hiddenGroups, isMerged }: Shared): Child[] {
  if (!summary)
    return [
      emptyCard(
        'Too few responses to show',
        `Figures appear once there are ${SMALLEST_GROUP}, so that nobody can be singled out.`,
      ),
    ];
  return [
    hasSamples ? h('p.notice', 'These figures include made-up sample responses.') : null,
    hiddenGroups === 'small' ? h('p.notice', isMerged ? MERGED_GROUPS : HIDDEN_GROUPS) : null,
    drawSummary(summary),
    h('p.muted', LEFT_OUT),
  ];
}

export function sharedReport(form: OwnedForm, { filter }: SharedView, shared: Shared): Element {
  const which = isNarrowed(filter) ? 'A selection of the responses to ' : 'Responses to ';
  return h(
    'div.shared-report',
    h('p.muted', which, h('bdi', `“${form.name}”`), ', as of ', zonedMoment(new Date().toISOString()), '.'),
    ...figures(shared),
  );
}
