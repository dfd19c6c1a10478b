import { h, type Child } from 'hastscript';
import { pageTitle } from '../../results/summary/funnel.ts';
import { getPartial } from '../../store/studies/partials.ts';
import { answersOf } from '../inbox/answers.ts';
import { localisedVersion } from '../inbox/previews.ts';
import { page, redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { moment } from '../widgets.ts';

export const GONE = 'That response has been finished or deleted meanwhile.';

export async function partialPage(visit: FormVisit): Promise<Response> {
  const { db, form, query, role } = visit;
  const back = visit.formUrl('/partials', { cursor: query.cursor });
  const partial = await getPartial(db, form.id, query.id ?? '');
  if (!partial) return redirect(visit, back, GONE);
  const { id, version, locale, startedAt, submittedAt } = partial;
  const localised = await localisedVersion(visit, version);
  const facts: [string, Child][] = [
    ['Stopped at', h('bdi', pageTitle(localised.form, partial.page))],
    ['First page turn', moment(startedAt)],
    ['Last page turn', moment(submittedAt)],
    ['Language', locale],
    ['Version', h('code', version)],
    ['Id', h('code', id)],
  ];
  const remove = h('a.button.danger', { href: visit.formUrl('/partials/delete', { id }) }, 'Delete…');
  return page(
    visit,
    { title: 'Unfinished response', tab: '/partials' },
    h('p', h('a', { href: back }, 'Back to the partials')),
    h(
      'div.submission',
      h(
        'section.card',
        h('h2', 'Unfinished answers'),
        h('p.muted', 'These were never sent. Files are not kept.'),
        ...answersOf({ ...visit, submission: partial }, localised),
      ),
      h(
        'section.card',
        h('h2', 'Details'),
        h(
          'dl.facts',
          facts.flatMap(([term, value]) => [h('dt', term), h('dd', value)]),
        ),
        role === 'owner' ? h('p', remove) : null,
      ),
    ),
  );
}
