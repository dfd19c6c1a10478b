/** A question's charts for everyone together. */
import type { Child } from 'hastscript';
import { formatSize } from '../../fields/file/accept.ts';
import { traitsOf } from '../../fields/types.ts';
import type { Bar } from '../../results/summary/figures.ts';
import { count, figures } from '../widgets.ts';
import { barChart, dotChart, type Point } from './charts/rows.ts';
import { MOST_PARTS, stackChart, stacksChart, type Part } from './charts/stacks.ts';
import { figuresTable, folded, INTERVALS_NOTE, shareCell } from './charts/table.ts';
import type { Links, Question, QuestionOf } from './drawn.ts';
import { endsOf, hasOneBase, isRating, linker, npsBands, pointsNote, withLinks } from './parts.ts';
import { positionCharts } from './positions.ts';
import { besideNote, readAll, textList } from './texts.ts';
import {
  amountIn,
  annotated,
  aside,
  barCount,
  decimal,
  intervalWords,
  meanBase,
  NOT_OFFERED,
  percent,
  signed,
  subheading,
} from './wording.ts';

function shareBars(parts: Part[]): Child {
  const points = parts.map((part): Point => {
    if (part.offered === 0) return { label: part.label, detail: NOT_OFFERED };
    return { ...part, value: part.percent, detail: barCount(part) };
  });
  return barChart({ axis: [0, 100], format: percent, points });
}

function shares(question: Question & { bars: Bar[] }, links: Links): Child[] {
  const { label, bars, shown } = question;
  if (bars.length === 0) return [];
  const isOneBase = hasOneBase(bars);
  const heading = isOneBase ? `Share of ${count(shown)}` : 'Share of those offered it';
  const ofBase = ({ offered = shown }: Bar): string => (isOneBase ? '' : ` of ${count(offered)}`);
  const rows = bars.map((bar) => ({
    label: bar.label,
    cells:
      bar.offered === 0
        ? NOT_OFFERED
        : [count(bar.count), percent(bar.percent) + ofBase(bar), intervalWords(bar.interval, percent)],
  }));
  const table = figuresTable(label, ['Answer', 'Count', heading, '95% interval'], rows);
  const parts = withLinks(bars, linker(links, question)).map((part, index) => ({
    ...part,
    picture: links.picture(question, bars[index]!.value),
  }));
  return [shareBars(parts), folded(label, table)];
}

function likely(figure: string, interval: string): Child {
  return annotated(figure, interval && `likely ${interval}`);
}

/** The figures that stand above a distribution. */
export function headline(question: QuestionOf<'distribution'>): Child {
  const { statistics, nps } = question;
  if (!statistics) return null;
  const { mean, median, min, max, sum, interval, approximate } = statistics;
  const about = approximate ? 'about ' : '';
  const amount = amountIn(question);
  const isAmount = !isRating(question);
  return [
    figures('dl.figures', {
      ...(nps && { 'Net Promoter Score': likely(signed(nps.score), intervalWords(nps.interval, signed)) }),
      ...(isAmount && sum !== undefined && { Total: about + amount(sum) }),
      ...(mean !== undefined && { Mean: likely(amount(mean), intervalWords(interval, amount)) }),
      Median: about + amount(median),
      ...(!nps && min !== undefined && max !== undefined && { Range: intervalWords([min, max], amount) }),
    }),
    statistics.count === question.shown
      ? null
      : aside(
          `These figures${nps ? ' and the three groups' : ''} are of the ${count(statistics.count)} who answered.`,
        ),
  ];
}

function matrix(question: QuestionOf<'matrix'>, links: Links): Child[] {
  const { key, label, rows } = question;
  const stacks = rows.map((row) => ({
    ...row,
    detail: `of ${count(row.shown)}`,
    parts: withLinks(row.bars, linker(links, question, `${key}.${row.value}`)),
  }));
  const columns = rows.find(({ bars }) => bars.length > 0)?.bars ?? [];
  const axis = rows.some(({ statistics }) => statistics) ? endsOf(columns) : undefined;
  const means = rows.map((row) => ({
    label: row.label,
    value: row.statistics?.mean,
    interval: row.statistics?.interval,
    detail: row.statistics ? meanBase(row.statistics.count) : 'No answers',
  }));
  const lines = stacks.map((row, index) => {
    const { value, interval } = means[index]!;
    const mean = value === undefined ? '' : annotated(decimal(value), intervalWords(interval, decimal));
    const cells = [count(row.shown), ...row.parts.map(shareCell), ...(axis ? [mean] : [])];
    return { label: row.label, cells };
  });
  const headings = ['Row', 'Saw it', ...columns.map((column) => column.label), ...(axis ? ['Mean'] : [])];
  return [
    ...(columns.length > MOST_PARTS
      ? stacks.flatMap((row) => [subheading(row.label, row.detail), shareBars(row.parts)])
      : [stacksChart(columns, stacks)]),
    ...(axis ? [subheading('Mean'), dotChart({ axis, format: decimal, points: means })] : []),
    folded(label, figuresTable(label, headings, lines), aside(INTERVALS_NOTE)),
  ];
}

function ranking(question: QuestionOf<'ranking'>, links: Links): Child[] {
  const { label, length, options } = question;
  const hrefOf = linker(links, question);
  const points = options.map((option): Point => {
    if (option.offered === 0) return { label: option.label, detail: NOT_OFFERED };
    const detail = `(first for ${count(option.first)} of ${count(option.offered)})`;
    const picture = links.picture(question, option.value);
    return {
      ...option,
      href: hrefOf({ ...option, count: option.first }),
      picture,
      value: option.points,
      detail,
    };
  });
  const places = Array.from({ length }, (_, index) => `Place ${index + 1}`);
  const rows = options.map((option) => ({
    label: option.label,
    cells:
      option.offered === 0
        ? NOT_OFFERED
        : [
            annotated(decimal(option.points), intervalWords(option.interval, decimal)),
            ...[...option.places, option.offered - option.ranked, option.offered].map(count),
          ],
  }));
  const table = figuresTable(label, ['Option', 'Points', ...places, 'Left out', 'Rankings'], rows);
  return [
    aside(pointsNote(length)),
    barChart({ axis: [0, length], format: decimal, points }),
    folded(label, table, aside(INTERVALS_NOTE)),
  ];
}

function latest(question: QuestionOf<'texts' | 'files'>, links: Links): Child[] {
  const { latest: texts, answered } = question;
  return [
    besideNote(texts),
    texts.length > 0 ? textList(texts, (id) => links.submission(id)) : null,
    texts.length > 0 && texts.length < answered ? aside(`These are the latest ${texts.length}.`) : null,
    readAll(question, answered, links),
  ];
}

export function wholeCharts(question: Question, links: Links): Child[] {
  switch (question.kind) {
    case 'choices':
      return shares(question, links);
    case 'distribution': {
      const bands = question.nps && withLinks(npsBands(question.nps), linker(links, question));
      return [headline(question), bands && stackChart(bands), ...shares(question, links)];
    }
    case 'matrix':
      return matrix(question, links);
    case 'ranking':
      return ranking(question, links);
    case 'texts':
      return latest(question, links);
    case 'dates': {
      const { earliest, latest: last } = question;
      const ends = { Earliest: earliest?.replace('T', ' '), Latest: last?.replace('T', ' ') };
      return [earliest && figures('dl.figures', ends), ...shares(question, links)];
    }
    case 'positions':
      return positionCharts(question);
    case 'files': {
      const totals = traitsOf(question).picture
        ? { Signed: count(question.answered) }
        : { Files: count(question.files), Size: formatSize(question.bytes) };
      return [figures('dl.figures', totals), ...latest(question, links)];
    }
  }
}
