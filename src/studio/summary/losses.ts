import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { isTurnedAway, OUTCOMES } from '../../engine/submission.ts';
import { OUTCOME_NAMES } from '../../results/outcomes.ts';
import type { ConditionSummary, Reason, Summary } from '../../results/summary/figures.ts';
import { percentOf } from '../../results/summary/tally.ts';
import { reasonWords } from '../outcomes.ts';
import { count, table, withCode } from '../widgets.ts';

function numberHeading(name: string): Element {
  return h('th.number', { scope: 'col', dir: 'auto' }, name);
}

function reasonsCard(reasons: Reason[]): Element {
  const rows = reasons.map(({ outcome, reason, count: amount }) => [
    h('th', { scope: 'row' }, reasonWords(outcome, reason), h('small.muted', OUTCOME_NAMES[outcome])),
    h('td.number', count(amount)),
  ]);
  return h(
    'section.card.losses.reasons',
    h('h2', 'Why people were turned away'),
    table('Responses by reason', ['Reason', numberHeading('Responses')], rows),
  );
}

function conditionsCard({ label, options }: ConditionSummary, hasReasons: boolean): Element {
  const hasUnfinished = options[0]!.unfinished !== undefined;
  const shown = OUTCOMES.filter(
    (outcome) =>
      outcome === 'complete' ||
      (hasReasons && isTurnedAway(outcome)) ||
      options.some(({ outcomes }) => outcomes[outcome] > 0),
  );
  const totals = options.map(({ outcomes, unfinished = 0 }) =>
    Object.values(outcomes).reduce((sum, amount) => sum + amount, unfinished),
  );
  const cell = (amount: number, index: number): Element =>
    h('td.number', count(amount), h('small.muted', ` ${percentOf(amount, totals[index]!)}%`));
  const row = (name: string, amounts: number[]): Child[] => [
    h('th', { scope: 'row' }, name),
    ...amounts.map(cell),
  ];
  const rows = shown.map((outcome) =>
    row(
      OUTCOME_NAMES[outcome],
      options.map(({ outcomes }) => outcomes[outcome]),
    ),
  );
  if (hasUnfinished)
    rows.push(
      row(
        'Unfinished',
        options.map(({ unfinished }) => unfinished!),
      ),
    );
  const headings = ['Outcome', ...options.map((option) => numberHeading(option.label))];
  const unfinished = hasUnfinished
    ? 'Unfinished are those who turned a page and have sent nothing so far.'
    : 'People who left are not here: they are counted with `partials: true`, and without a filter by status.';
  return h(
    'section.card.losses.conditions',
    h('h2', 'By condition: ', h('bdi', label)),
    table(`Responses by condition: ${label}`, headings, rows),
    h('p.muted.aside', withCode(`Percentages are of each condition’s column. ${unfinished}`)),
  );
}

export function lossCards({ reasons, conditions = [] }: Summary): Child {
  return [...conditions.map((each) => conditionsCard(each, !!reasons)), reasons && reasonsCard(reasons)];
}
