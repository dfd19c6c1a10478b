/** A question's charts under a split. */
import type { Child } from 'hastscript';
import type { Split } from '../../../results/summary/figures.ts';
import { count } from '../../widgets.ts';
import { axisAround } from '../charts/axis.ts';
import { splitCalendar } from '../charts/calendar.ts';
import { columnChart } from '../charts/periods.ts';
import { MOST_PARTS } from '../charts/stacks.ts';
import { folded, INTERVALS_NOTE } from '../charts/table.ts';
import type { GroupFigures, Links, Question, QuestionOf } from '../drawn.ts';
import { isRating, pointsNote } from '../parts.ts';
import { positionsPlot, viewOf } from '../positions.ts';
import { besideNote, readAll, textList } from '../texts.ts';
import { headline, wholeCharts } from '../whole.ts';
import {
  amountIn,
  annotated,
  aside,
  decimal,
  intervalWords,
  meanBase,
  NOT_OFFERED,
  subheading,
} from '../wording.ts';
import { countsTable, meanPanel, npsPanels, sharePanels, spreadPanel } from './counts.ts';
import { basesNote, MOST_PANELS, panel, panels, plotPanel, slicesTable } from './panels.ts';
import { pointsOf, slicesOf, type Comparison } from './slices.ts';

type FiguresOf<Kind> = Extract<GroupFigures, { kind: Kind }>;

function comparing<Kind extends Question['kind']>(
  question: Question & { kind: Kind },
  split: Split,
  links: Links,
): Comparison<FiguresOf<Kind>> {
  const pick = (figures: GroupFigures): FiguresOf<Kind> => figures as FiguresOf<Kind>;
  return {
    title: question.label,
    amount: amountIn(question),
    split,
    slices: slicesOf(question, split, links, pick),
  };
}

function undrawnNote({ length }: unknown[]): Child {
  return length > MOST_PANELS
    ? aside(`The top ${MOST_PANELS} of ${length} are drawn. The table has all.`)
    : null;
}

function shares(question: QuestionOf<'choices' | 'dates'>, split: Split, links: Links): Child[] {
  const comparison = comparing(question, split, links);
  return [
    panels(sharePanels(comparison, question.bars)),
    undrawnNote(question.bars),
    basesNote(comparison),
    folded(question.label, countsTable(comparison, question, false), aside(INTERVALS_NOTE)),
  ];
}

function distribution(question: QuestionOf<'distribution'>, split: Split, links: Links): Child[] {
  const comparison = comparing(question, split, links);
  const { label, bars, nps } = question;
  const rating = isRating(question);
  const charts = nps
    ? npsPanels(comparison, nps)
    : [meanPanel(comparison, question, rating), spreadPanel(comparison, bars, 'Answers')];
  return [
    headline(question),
    panels(charts),
    basesNote(comparison),
    folded(label, countsTable(comparison, question, rating), aside(INTERVALS_NOTE)),
  ];
}

function matrix(question: QuestionOf<'matrix'>, split: Split, links: Links): Child[] {
  const rows = question.rows.map((row) => {
    const pick = (figures: GroupFigures): typeof row | undefined =>
      (figures as FiguresOf<'matrix'>).rows.find(({ value }) => value === row.value);
    const slices = slicesOf(question, split, links, pick, `${question.key}.${row.value}`);
    return { row, comparison: { title: `${question.label}: ${row.label}`, amount: decimal, split, slices } };
  });
  const charts = rows.flatMap(({ row, comparison }) => {
    if (row.statistics) return [meanPanel(comparison, row, true, `${row.label}: mean`)];
    if (row.bars.length <= MOST_PARTS) return [spreadPanel(comparison, row.bars, row.label)];
    const named = row.bars.map((bar) => ({ ...bar, label: `${row.label}: ${bar.label}` }));
    return sharePanels(comparison, named);
  });
  const tables = rows.flatMap(({ row, comparison }) => [
    subheading(row.label),
    countsTable(comparison, row, true),
  ]);
  return [
    panels(charts),
    basesNote(comparing(question, split, links)),
    folded(question.label, ...tables, aside(INTERVALS_NOTE)),
  ];
}

function ranking(question: QuestionOf<'ranking'>, split: Split, links: Links): Child[] {
  const comparison = comparing(question, split, links);
  const { label, length, options } = question;
  const charts = options.slice(0, MOST_PANELS).map((whole, index) => {
    const points = pointsOf(comparison.slices, (figures) => {
      const own = figures.options[index];
      if (!own?.offered) return { detail: NOT_OFFERED };
      return { value: own.points, interval: own.interval, detail: meanBase(own.offered) };
    });
    const plot = { format: decimal, points, overall: whole.points };
    return plotPanel(comparison, whole.label, { ...plot, axis: [0, length] }, 'bars');
  });
  const table = slicesTable(comparison, ['Answered', ...options.map((option) => option.label)], (figures) => [
    count(figures.answered),
    ...figures.options.map(({ offered, points, interval }) =>
      offered ? annotated(decimal(points), intervalWords(interval, decimal)) : NOT_OFFERED,
    ),
  ]);
  return [
    aside(pointsNote(length)),
    panels(charts),
    undrawnNote(options),
    basesNote(comparison),
    folded(label, table, aside(INTERVALS_NOTE)),
  ];
}

function texts(question: QuestionOf<'texts' | 'files'>, split: Split, links: Links): Child[] {
  const comparison = comparing(question, split, links);
  const { slices } = comparison;
  const bases = slicesTable(comparison, ['Saw it', 'Answered'], (own) =>
    [own.shown, own.answered].map(count),
  );
  if (split.unit) {
    const points = pointsOf(slices, ({ answered }) => ({ value: answered, detail: '', small: false }));
    const axis = axisAround([0, 4, ...points.map(({ value = 0 }) => value)]);
    const chart = columnChart(`Answers by ${split.unit}`, splitCalendar(split), {
      axis,
      format: decimal,
      points,
    });
    const charts = [
      panel(subheading(`Answers by ${split.unit}`), chart),
      panel(...wholeCharts(question, links)),
    ];
    return [panels(charts), folded(question.label, bases)];
  }
  const lists = slices.map(({ group, figures, absence }) => {
    if (!figures) return panel(subheading(group.label, absence));
    return panel(
      subheading(group.label, `${count(figures.answered)} of ${count(figures.shown)} answered`),
      figures.latest.length > 0 ? textList(figures.latest, (id) => links.submission(id)) : null,
      readAll(question, figures.answered, links, group),
    );
  });
  return [besideNote(question.latest), panels(lists), folded(question.label, bases)];
}

/** Each group is plotted in the view of all, so that the plots can be compared. */
function positions(question: QuestionOf<'positions'>, split: Split, links: Links): Child[] {
  const comparison = comparing(question, split, links);
  const bases = slicesTable(comparison, ['Saw it', 'Answered'], (own) =>
    [own.shown, own.answered].map(count),
  );
  const plots = comparison.slices.flatMap(({ group, figures }) => {
    if (!figures?.extent) return [];
    const heading = subheading(group.label, `${count(figures.answered)} of ${count(figures.shown)} answered`);
    return [panel(heading, positionsPlot(figures, viewOf(question, question.extent!)))];
  });
  const charts = plots.length > MOST_PANELS ? wholeCharts(question, links) : [panels(plots)];
  return [...charts, folded(question.label, bases)];
}

export function comparedCharts(question: Question, split: Split, links: Links): Child[] {
  switch (question.kind) {
    case 'choices':
    case 'dates':
      return shares(question, split, links);
    case 'distribution':
      return distribution(question, split, links);
    case 'matrix':
      return matrix(question, split, links);
    case 'ranking':
      return ranking(question, split, links);
    case 'positions':
      return positions(question, split, links);
    case 'texts':
    case 'files':
      return texts(question, split, links);
  }
}
