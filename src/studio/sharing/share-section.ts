import { h, type Child } from 'hastscript';
import { listSummaryLinks } from '../../store/sharing/links.ts';
import type { FormVisit } from '../route.ts';
import { viewersZone } from '../zone.ts';

/** On the Share tab. A summary with no responses has no buttons, and its links must still be found and revoked. */
export async function resultsSection(visit: FormVisit): Promise<Child[]> {
  if (visit.role !== 'owner') return [];
  const { length } = await listSummaryLinks(visit.db, visit.form.id);
  return [
    h('h2', 'Results'),
    h(
      'div.card',
      h('p', 'A read-only link shows the summary to someone who has no account.'),
      h(
        'div.row',
        h(
          'a.button',
          { href: visit.formUrl('/summary/links/new', { timezone: viewersZone(visit) }) },
          'Share the summary',
        ),
        length > 0
          ? h('a.button', { href: visit.formUrl('/summary/links') }, `Shared links (${length})`)
          : null,
      ),
    ),
  ];
}
