/** The boxes that choose an export's columns. With none ticked it has them all, so an address stays short. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { repeatLabel } from '../../results/export/columns/answers.ts';
import type { Offered } from '../../results/export/columns/offered.ts';
import { FILTER_FORM } from '../filter-bar.ts';
import { tickBox } from '../tick-box.ts';
import { TICK } from './choices.ts';

function group(legend: Child, members: Offered[], ticked: Offered[]): Child {
  if (members.length === 0) return null;
  const boxes = members.map((each) =>
    tickBox({ form: FILTER_FORM, name: TICK, value: each.name, checked: ticked.includes(each) }, [
      h('bdi', each.title),
      each.kind === 'earlier' ? h('span.muted', ' (earlier version)') : null,
    ]),
  );
  return h(
    'fieldset.tick-columns',
    { className: members[0]!.kind === 'fact' ? ['export-facts'] : undefined },
    h('legend', legend),
    h('div', boxes),
  );
}

export function columnBoxes(offered: Offered[], ticked: Offered[]): Element {
  const facts = offered.filter(({ kind }) => kind === 'fact');
  const bySheet = Map.groupBy(
    offered.filter(({ kind }) => kind !== 'fact'),
    ({ sheet }) => sheet,
  );
  return h(
    'details.export-columns',
    { open: ticked.length > 0 },
    // The stylesheet shows the one that is true, so it is right with scripts off too.
    h('summary', 'Columns: ', h('span.if-all', 'all'), h('span.if-some', 'only those that are ticked')),
    h('p.muted', 'Tick some to export only those. With none ticked, the export has every question.'),
    h(
      'div.row',
      { hidden: true },
      h('button', { type: 'button', dataTicks: 'questions' }, 'Tick every question'),
      h('button', { type: 'button', dataTicks: 'none' }, 'Untick all'),
    ),
    ...[...bySheet].map(([sheet, members]) =>
      group(sheet.outer ? h('bdi', repeatLabel(sheet)) : 'Questions', members, ticked),
    ),
    group('About each submission', facts, ticked),
  );
}
