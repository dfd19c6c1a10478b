/** What the Summary tab says about which submissions it counts. */
import { h, type Child } from 'hastscript';
import { formArguments } from '../../catalogue/owned-forms.ts';
import { OUTCOMES } from '../../engine/submission.ts';
import { counted } from '../../i18n/counted.ts';
import { filterQuery, isNarrowed, type Filter } from '../../results/filter.ts';
import { othersIn, OUTCOME_NAMES } from '../../results/outcomes.ts';
import type { Summary } from '../../results/summary/figures.ts';
import { countedOutcome } from '../outcomes.ts';
import { hasPlacesTab } from '../places/pools.ts';
import type { FormVisit } from '../route.ts';
import { withCode } from '../widgets.ts';

export function nothingToShow({ form }: FormVisit, filter: Filter, { outcomes }: Summary): Child {
  if (filter.status === 'spam') return h('p.card', 'A summary leaves spam out. The inbox lists it.');
  if (isNarrowed(filter)) return h('p.card', 'No submission passes these filters.');
  if (othersIn(outcomes).length > 0) return h('p.card', 'No submission is complete yet.');
  // Samples would take real people's places.
  if (hasPlacesTab(form.definition)) return h('p.card', 'There are no submissions yet.');
  const advice = `To see the charts with sample answers, run \`npx askwell seed ${formArguments(form)}\`.`;
  return h('p.card', withCode(`There are no submissions yet. ${advice}`));
}

export function sampleNotice({ form }: FormVisit, samples: number): Child {
  const places = hasPlacesTab(form.definition) ? ' Samples take places, as real answers do.' : '';
  return h(
    'p.notice',
    h('strong', `These figures include ${counted(samples, 'sample submission')}.`),
    h(
      'span.unprinted',
      withCode(`${places} To remove samples, run \`npx askwell seed ${formArguments(form)} --remove\`.`),
    ),
  );
}

/** Says which outcome is counted, and leads to a summary of each of the others. */
export function outcomeNotice(
  visit: FormVisit,
  filter: Filter,
  { outcome, outcomes, split }: Summary,
): Child {
  if (othersIn(outcomes).length === 0 && (outcome === 'complete' || outcome === 'all')) return null;
  const link = (to: Summary['outcome'], words: string): Child =>
    h(
      'a',
      { href: visit.formUrl('/summary', { ...filterQuery(filter), outcome: to, by: split?.by }) },
      words,
    );
  const others = OUTCOMES.filter((each) => each !== outcome && outcomes[each] > 0);
  const links = others.flatMap((each, index) => [
    index > 0 ? ', ' : '',
    link(each, countedOutcome(outcomes, each)),
  ]);
  if (outcome === 'all')
    return h('p.notice.outcomes', h('strong', 'Every outcome is counted:'), ' ', ...links, '.');
  return h(
    'p.notice.outcomes',
    h('strong', `These figures count only ${OUTCOME_NAMES[outcome].toLowerCase()} responses.`),
    ...(others.length > 0
      ? [' Left out: ', ...links, '. ', h('span.unprinted', link('all', 'Count them all'))]
      : []),
  );
}
