import type { Element } from 'hast';
import { h } from 'hastscript';
import { workingCopy } from '../../editing/working-copy.ts';
import { counted } from '../../i18n/counted.ts';
import { asSentence, FEW_PLACES, HEADINGS, type Finding, type Group } from '../../importers/report.ts';
import { shorten } from '../../syntax/phrases.ts';
import { builderUrl } from '../editor/state.ts';
import { notFound } from '../guard.ts';
import { page, redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { count, withCode } from '../widgets.ts';
import { reportApart, type Report } from './apart.ts';

const MOST_CAUSES = 200;
const MOST_DETAILS = 20;
const LONGEST_TEXT = 600;
const LONGEST_LABEL = 80;

function detailItem({ place, detail }: Finding, { labels }: Report): Element {
  const where = labels.has(place)
    ? `“${shorten(labels.get(place)!, LONGEST_LABEL)}”, at ${place} in the file`
    : place;
  return h('li', withCode(shorten(detail ? `${where}: ${detail}` : where, LONGEST_TEXT)));
}

function groupItem({ cause, total, findings }: Group, report: Report): Element {
  const { labels } = report;
  const places = findings
    .slice(0, FEW_PLACES)
    .map(({ place }) =>
      labels.has(place) ? `“${shorten(labels.get(place)!, LONGEST_LABEL)}”` : shorten(place, 200),
    );
  if (total > places.length) places.push(`and ${count(total - places.length)} more`);
  const listed = findings.slice(0, MOST_DETAILS);
  const hasMoreToSay = listed.length > FEW_PLACES || listed.some(({ detail }) => detail);
  const summary = total > listed.length ? `Details of the first ${listed.length}` : 'Details';
  return h(
    'li',
    h('p', withCode(asSentence(shorten(cause, LONGEST_TEXT)))),
    h('p.muted', `${total > 1 ? `${counted(total, 'time')}: ` : ''}${places.join('; ')}`),
    hasMoreToSay
      ? h(
          'details',
          h('summary', summary),
          h(
            'ul',
            listed.map((each) => detailItem(each, report)),
          ),
        )
      : null,
  );
}

/** The draft's own comments are the report, so it outlasts a reload and needs no other store. */
export async function importReport(visit: WorkspaceVisit): Promise<Response> {
  const handle = visit.params.handle!.normalize();
  const { current } = await workingCopy(visit.services, visit.workspace, handle);
  if (!current) throw notFound();
  const report = await reportApart(current.text);
  const { groups } = report;
  if (groups.length === 0) return redirect(visit, builderUrl(visit, handle));
  const byEffect = Map.groupBy(groups.slice(0, MOST_CAUSES), ({ effect }) => effect);
  const actions = h('a.button.primary', { href: builderUrl(visit, handle) }, 'Open the builder');
  const cut =
    groups.length > MOST_CAUSES ? ` These are the first ${MOST_CAUSES} of ${count(groups.length)}.` : '';
  return page(
    visit,
    { title: 'What was not carried over', actions },
    h(
      'p',
      `The form is now a draft. Check these before you publish it; each is also a comment in its source.${cut}`,
    ),
    ...Array.from(byEffect, ([effect, same]) =>
      h(
        'section',
        h('h2', HEADINGS[effect]),
        h(
          'ul.card.losses',
          same.map((group) => groupItem(group, report)),
        ),
      ),
    ),
  );
}
