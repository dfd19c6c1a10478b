import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { counted } from '../../../i18n/counted.ts';
import type { Split } from '../../../results/summary/figures.ts';
import { percentOf } from '../../../results/summary/tally.ts';
import { count } from '../../widgets.ts';
import { axisAround } from '../charts/axis.ts';
import { splitCalendar } from '../charts/calendar.ts';
import { columnChart } from '../charts/periods.ts';
import { barChart } from '../charts/rows.ts';
import { figuresTable, folded } from '../charts/table.ts';
import type { Links } from '../drawn.ts';
import { aside, decimal, percent } from '../wording.ts';

function omissionNote({ omitted, groups, unit }: Split): Child {
  if (!omitted) return null;
  const submissions = counted(omitted.submissions, 'submission');
  if (unit)
    return h(
      'p',
      `There are too many ${unit}s to draw, so ${submissions} are in none of them. Choose a longer period, or filter by date.`,
    );
  const other = groups.find(({ rest }) => rest === 'other');
  const place = other ? `together in “${other.label}”` : 'in no group';
  return h('p', `There are too many groups to draw, so the rarer ones, with ${submissions}, are ${place}.`);
}

/** Says what the groups are and how large, before any question compares them. */
export function groupsCard(split: Split, total: number, links: Links): Element {
  const { label, unit, overlapping, groups } = split;
  const rows = groups.map((group) => {
    const share = percentOf(group.total, total);
    const href = group.total > 0 ? links.group(group) : undefined;
    return { ...group, href, share, cells: [count(group.total), percent(share)] };
  });
  const chart = unit
    ? columnChart(`Submissions by ${unit}`, splitCalendar(split), {
        axis: axisAround([0, 4, ...groups.map((group) => group.total)]),
        format: decimal,
        points: rows.map((row) => ({ ...row, value: row.total, detail: '' })),
      })
    : barChart({
        axis: [0, 100],
        format: percent,
        points: rows.map((row) => ({ ...row, value: row.share, detail: `(${count(row.total)})` })),
      });
  const headings = [label, 'Submissions', `Share of ${count(total)}`];
  return h(
    'section.card.groups',
    h('h2', 'Split by ', h('bdi', unit ?? label)),
    aside(`${counted(groups.length, unit ?? 'group')} · of ${counted(total, 'submission')}`),
    overlapping
      ? h(
          'p',
          h('strong', 'These groups overlap.'),
          ' One submission can be in several, so they can add up to more than 100%.',
        )
      : null,
    omissionNote(split),
    chart,
    folded('the groups', figuresTable('Submissions in each group', headings, rows)),
  );
}
