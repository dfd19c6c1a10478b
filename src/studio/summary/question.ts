import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { formatSize } from '../../fields/file/accept.ts';
import { traitsOf } from '../../fields/types.ts';
import type {
  Bar,
  Distribution,
  Matrix,
  QuestionSummary,
  Ranking,
  Texts,
} from '../../results/summary/figures.ts';
import { bar } from '../../results/summary/tally.ts';
import { isSample } from '../../results/sample-mark.ts';
import { badge, count, moment, figures } from '../widgets.ts';
import { barChart, decimal, linked, stackedChart, type BarSegment } from './charts.ts';
import { counted } from '../../i18n/counted.ts';

export interface Links {
  /** The inbox, narrowed to those with this answer or, with no value, any answer. */
  answer(field: string, value?: string): string | undefined;
  submission(id: string): string;
}

function hrefOf(links: Links, field: string, { value, count: amount }: Bar): string | undefined {
  return value === undefined || amount === 0 ? undefined : links.answer(field, value);
}

function bars(key: string, list: Bar[], links: Links): Element {
  return barChart(
    list.map((each) => ({
      label: each.label,
      href: hrefOf(links, key, each),
      length: each.percent,
      figure: `${each.percent}%`,
      detail: `(${count(each.count)})`,
    })),
  );
}

function distribution(question: QuestionSummary & Distribution, links: Links): Child[] {
  const { key, statistics, nps, answered } = question;
  if (!statistics) return [];
  const { mean, median, min, max, approximate } = statistics;
  const averages = { Mean: decimal(mean), Median: (approximate ? 'about ' : '') + decimal(median) };
  const chart = bars(key, question.bars, links);
  if (!nps)
    return [figures('dl.figures', { ...averages, Range: `${decimal(min)} to ${decimal(max)}` }), chart];
  const groups: BarSegment[] = [
    { ...bar('Detractors', nps.detractors, answered), tone: 'bad' },
    { ...bar('Passives', nps.passives, answered), tone: 'neutral' },
    { ...bar('Promoters', nps.promoters, answered), tone: 'good' },
  ];
  const score = (nps.score > 0 ? '+' : '') + decimal(nps.score);
  return [
    figures('dl.figures', { 'Net Promoter Score': score, ...averages }),
    ...stackedChart('Of those who answered', groups, answered),
    h('p.muted.aside', 'The score and its three groups are of those who answered.'),
    chart,
  ];
}

function matrix({ key, rows }: QuestionSummary & Matrix, links: Links): Child[] {
  return rows.flatMap((row) => {
    const parts = row.bars.map((each) => ({ ...each, href: hrefOf(links, `${key}.${row.value}`, each) }));
    return [h('h4', { dir: 'auto' }, row.label), ...stackedChart(row.label, parts, row.shown)];
  });
}

function ranking({ options }: Ranking): Child[] {
  const lines = options.map(({ label, meanRank, ranked, first }) => ({
    label,
    length: meanRank ? Math.max(0, 100 - ((meanRank - 1) / options.length) * 100) : 0,
    figure: meanRank?.toFixed(2) ?? 'Never ranked',
    detail: meanRank ? `(first for ${count(first)} of ${count(ranked)})` : '',
  }));
  return [h('p.muted.aside', 'Mean rank: 1 is best, and a longer bar is better.'), barChart(lines)];
}

function latest(
  { key, answered, latest: texts }: QuestionSummary & Pick<Texts, 'latest'>,
  links: Links,
): Child[] {
  const items = texts.map((each) =>
    h(
      'li',
      h('p', { dir: 'auto' }, each.text),
      h('a', { href: links.submission(each.id) }, moment(each.submittedAt)),
      isSample(each) ? [' ', badge('sample')] : null,
    ),
  );
  const all = answered > texts.length && links.answer(key);
  return [h('ul.latest', items), all ? h('p', linked(all, 'Read them all in the inbox')) : null];
}

function chartOf(question: QuestionSummary, links: Links): Child[] {
  switch (question.kind) {
    case 'choices':
      return [bars(question.key, question.bars, links)];
    case 'distribution':
      return distribution(question, links);
    case 'matrix':
      return matrix(question, links);
    case 'ranking':
      return ranking(question);
    case 'texts':
      return latest(question, links);
    case 'dates': {
      const { earliest, latest: last } = question;
      const ends = { Earliest: earliest?.replace('T', ' '), Latest: last?.replace('T', ' ') };
      return [figures('dl.figures', ends), bars(question.key, question.bars, links)];
    }
    case 'files': {
      const totals = { Files: count(question.files), Size: formatSize(question.bytes) };
      return [figures('dl.figures', totals), ...latest(question, links)];
    }
  }
}

export function questionCard(question: QuestionSummary, links: Links): Element {
  const { label, within, retired, shown, answered } = question;
  const base = within ? `${counted(shown, 'entry', 'entries')} in “${within}”` : `${count(shown)} who saw it`;
  const notes = [
    shown === 0 ? 'Nobody was shown this question' : `Answered by ${count(answered)} of ${base}`,
    traitsOf(question).summary?.note,
    retired && 'no longer asked',
  ];
  const omitted = 'omitted' in question && question.omitted;
  return h(
    'section.card.question',
    { dataKey: question.key },
    h('h3', { dir: 'auto' }, label),
    h('p.muted.aside', notes.filter(Boolean).join(' · ')),
    ...(answered > 0 ? chartOf(question, links) : []),
    omitted ? h('p.muted.aside', `${count(omitted)} more are left out here. An export has them all.`) : null,
  );
}
