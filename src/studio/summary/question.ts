import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { traitsOf } from '../../fields/types.ts';
import { counted } from '../../i18n/counted.ts';
import type { Split } from '../../results/summary/figures.ts';
import { count } from '../widgets.ts';
import { NO_LINKS, type Links, type Question } from './drawn.ts';
import { hasOneBase } from './parts.ts';
import { comparedCharts } from './split/compared.ts';
import { wholeCharts } from './whole.ts';
import { withinBounds } from './within-bounds.ts';
import { aside, smallMark } from './wording.ts';

function baseWords({ within, shown, answered }: Question): string {
  if (shown === 0) return 'Nobody was shown this question';
  const base = within ? `${counted(shown, 'entry', 'entries')} in “${within}”` : `${count(shown)} who saw it`;
  return `Answered by ${count(answered)} of ${base}`;
}

function scaleNote({ apart }: Question): Child {
  if (!apart) return null;
  const scale = h('strong', 'On the scale ', h('bdi', apart.scale), '.');
  return h('p.apart', scale, ' The scale changed, so each one has its own card.');
}

function chartsOf(question: Question, split: Split | undefined, links: Links): Child[] {
  if (question.answered === 0 && !('statistics' in question && question.statistics)) return [];
  // Split by itself, a question would show only that each group gave its own answer.
  if (!split || !question.groups || (split.by === question.key && !split.overlapping))
    return wholeCharts(question, links);
  return comparedCharts(question, split, links);
}

/** A page with no links is for readers who have no export. */
function omissionWords(omitted: number, links: Links): string {
  const where = links === NO_LINKS ? 'not shown.' : 'left out here. An export has them all.';
  return `${count(omitted)} more ${omitted === 1 ? 'is' : 'are'} ${where}`;
}

export function questionCard(question: Question, split: Split | undefined, links: Links): Element {
  const { key, label, shown, answered, retired, apart, small } = question;
  const hasShares = question.kind === 'matrix' || ('bars' in question && question.bars.length > 0);
  const isOneBase = question.kind !== 'choices' || hasOneBase(question.bars);
  const notes = [
    baseWords(question),
    hasShares && isOneBase && !split && answered > 0 && answered < shown && `bars are of all ${count(shown)}`,
    !isOneBase && 'the options changed, so each is a share of those who were offered it',
    traitsOf(question).summary?.note,
    'onlyChosen' in question && 'the most chosen of a long list',
    retired && (apart ? 'no longer asked on this scale' : 'no longer asked'),
  ];
  const omitted = 'omitted' in question && question.omitted;
  return h(
    'section.card.question',
    { dataKey: key },
    h('h3', { dir: 'auto' }, label),
    aside(
      notes.filter(Boolean).join(' · '),
      small && !('latest' in question) ? smallMark('small base') : null,
    ),
    scaleNote(question),
    ...chartsOf(withinBounds(question), split, links),
    omitted ? aside(omissionWords(omitted, links)) : null,
  );
}
