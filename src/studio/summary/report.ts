/** Draws a summary. It needs no session, so a shared page can use it too. */
import type { Element } from 'hast';
import { h, s, type Child } from 'hastscript';
import { SMALL_BASE } from '../../results/summary/figures.ts';
import { NO_LINKS, type DrawnSummary, type Links } from './drawn.ts';
import { overview } from './overview.ts';
import { questionCard } from './question.ts';
import { groupsCard } from './split/groups-card.ts';
import { smallMark } from './wording.ts';

function readingGuide({ split }: DrawnSummary): Element {
  const whisker = s('svg.swatch', { viewBox: '0 0 24 12', ariaHidden: 'true' }, [
    s('path.interval', { d: 'M1 6H23M1 2V10M23 2V10' }),
  ]);
  const items = [
    h('li', h('b', 'Percentages'), ' are of those who were shown the question. Spam is left out.'),
    h(
      'li',
      whisker,
      h('b', 'A thin line'),
      ', or “likely”, is a 95% confidence interval: where the figure would probably lie if you asked everyone ',
      'like these people. Where two lines overlap a lot, the difference may be chance. It says nothing of who chose to answer.',
    ),
    h(
      'li',
      smallMark(),
      ` marks fewer than ${SMALL_BASE} answers: too few to rely on.`,
      split && ' Such a group’s bar or dot is hollow.',
    ),
    split && !split.unit ? h('li', h('b', 'A dashed line'), ' is the figure for everyone.') : null,
    split?.unit ? h('li', h('b', 'A gap'), ` is a ${split.unit} with no figure.`) : null,
  ];
  return h('section.guide', h('h2', 'How to read the charts'), h('ul.muted', items));
}

/** `between` comes after the overview and before the questions. */
export function summaryCards(summary: DrawnSummary, links: Links, ...between: Child[]): Child[] {
  const { split, total, questions } = summary;
  const cards = questions.map((question) => questionCard(question, split, links));
  return [
    overview(summary, links),
    ...between,
    split && groupsCard(split, total, links),
    readingGuide(summary),
    h('h2.unseen', 'Questions'),
    h('div.questions', { dataSplit: !!split }, cards),
  ];
}

/** With no links. A group that a question lacks is drawn as hidden. Its headings start at `<h2>`. */
export function drawSummary(summary: DrawnSummary): Element {
  return h('div.summary', ...summaryCards(summary, NO_LINKS));
}
