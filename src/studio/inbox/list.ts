import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Submission } from '../../engine/submission.ts';
import { isSample } from '../../results/sample-mark.ts';
import { receiptFlags } from '../delivery/receipt-flags.ts';
import { outcomeBadge } from '../outcomes.ts';
import { rowPreviewer } from '../places/row.ts';
import type { FormVisit } from '../route.ts';
import { badge, moment } from '../widgets.ts';
import { rowLink, rowTick } from './rows.ts';

function badges({ id, status, outcome, channel, updatedAt }: Submission, flag?: Element): Element {
  const all = [
    outcome === 'complete' ? null : outcomeBadge(outcome),
    badge(status),
    updatedAt && outcome !== 'cancelled' ? badge('changed') : null,
    flag,
    channel === 'page' ? null : badge(channel === 'api' ? 'API' : channel),
    isSample({ id }) ? badge('sample') : null,
  ];
  return h('span', ...all.flatMap((each) => (each ? [each, ' '] : [])));
}

export async function submissionList(visit: FormVisit, submissions: Submission[]): Promise<Element> {
  const previews = await Promise.all(submissions.map(rowPreviewer(visit)));
  const flags = await receiptFlags(visit, submissions);
  const rows = submissions.map((submission, index) => {
    const link = rowLink(visit, submission, index, moment(submission.submittedAt));
    const when = h('p.when', link, badges(submission, flags.get(submission.id)));
    return h(
      'li',
      { dataStatus: submission.status },
      rowTick(visit, submission, index),
      when,
      previews[index],
    );
  });
  return h('ol.submissions', { ariaLabel: 'Submissions', dataRows: '' }, rows);
}
