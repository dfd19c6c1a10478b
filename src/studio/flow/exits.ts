/** The ways out of a form other than a complete response: a screen-out, a full quota, and no place. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { keysOf, type Rule } from '../../engine/expression.ts';
import { flatten, type Ending, type Form } from '../../engine/form.ts';
import type { Outcome } from '../../engine/submission.ts';
import { hasPlaces } from '../../engine/vacancies.ts';
import { counted } from '../../i18n/counted.ts';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import { builtInEnding } from '../../render/ending.ts';
import { OUTCOME_NAMES } from '../../results/outcomes.ts';
import { count } from '../widgets.ts';
import { decidingPages } from './deciding-pages.ts';
import { endingsFor } from './endings.ts';
import { arrow, condition, endingLead, endingWords } from './shapes.ts';

function endingsOf(outcome: Outcome, { form, messages }: FullLocalisedForm): Element[] {
  const endings = endingsFor(outcome, form.thanks, builtInEnding(messages, outcome)!);
  if (endings.length === 1) return endings.map(endingWords);
  return endings.flatMap((ending, index) => [endingLead(ending, index), endingWords(ending)]);
}

function exit(outcome: Outcome, ...content: Child[]): Element {
  return h('li', { dataOutcome: outcome }, h('h4', OUTCOME_NAMES[outcome]), ...content);
}

/** A rule that reads several shuffled pages may hold after any of them, by the order shown. */
function shuffleRemark({ pages }: Form, page: number, rule: Rule): Child {
  const first = pages.findLastIndex(({ shuffle }, index) => index <= page && !shuffle) + 1;
  const keys = new Set(keysOf(rule));
  const isNamed = pages
    .slice(first, page)
    .some(({ fields }) => flatten(fields).some(({ key }) => keys.has(key)));
  return isNamed
    ? h('p.muted', 'It reads another shuffled page too, so the order shown decides where it ends.')
    : null;
}

function byPage<Item extends { when?: Rule }>(
  items: Item[],
  pagesOf: (rule: Rule) => number[],
): Map<number, Item[]> {
  const found = new Map<number, Item[]>();
  for (const item of items)
    for (const page of pagesOf(item.when!)) found.set(page, [...(found.get(page) ?? []), item]);
  return found;
}

/** Gives what can end the form after a page, in the order in which it is tried. */
export function exitsAfter(localised: FullLocalisedForm): (page: number) => Element | null {
  const { form } = localised;
  const pagesOf = decidingPages(form);
  const [screenOuts, quotas] = [byPage(form.screenOut ?? [], pagesOf), byPage(form.quotas ?? [], pagesOf)];
  const screenOutEnding = (ending: Ending): Child =>
    (ending.text ?? ending.redirect) ? endingWords(ending) : endingsOf('screened', localised);

  return (page) => {
    const exits = (screenOuts.get(page) ?? []).map((ending) =>
      exit(
        'screened',
        condition('If', ending.when!),
        shuffleRemark(form, page, ending.when!),
        screenOutEnding(ending),
      ),
    );
    const full = quotas
      .get(page)
      ?.flatMap(({ key, limit, when }) => [
        condition(`If ${key} is full at ${count(limit)}, and`, when),
        shuffleRemark(form, page, when),
      ]);
    const isLast = page === form.pages.length - 1;
    const again = isLast
      ? null
      : h('p.muted', 'A quota that fills later ends the form at a later page, or at the submit.');
    if (full) exits.push(exit('over_quota', ...full, endingsOf('over_quota', localised), again));
    return exits.length > 0
      ? h('ul.exits', { ariaLabel: `Ends the form after page ${page + 1}` }, exits)
      : null;
  };
}

export function placesStep(localised: FullLocalisedForm): Child {
  const { limit, seats, waitlist } = localised.form;
  if (!hasPlaces(localised.form)) return null;
  const card = h(
    'div.card',
    h('h3', 'Places'),
    h(
      'ul',
      h(
        'li',
        limit === undefined ? 'Only the options above have limits' : `${counted(limit, 'place')} in all`,
      ),
      seats && h('li', 'A response takes ', h('code', seats.source)),
      waitlist ? null : h('li', 'A response that does not fit is refused: there is no waiting list'),
    ),
  );
  const waiting = exit(
    'waiting',
    h('p.condition', 'If it does not fit'),
    endingsOf('waiting', localised),
    h('p.muted', 'It joins the waiting list, and moves up when places come free.'),
  );
  return h('li', card, waitlist && h('ul.exits', { ariaLabel: 'Without a place' }, waiting), arrow());
}

/** No page leads here, so it stands apart from the path. */
export function cancelling(localised: FullLocalisedForm): Child {
  if (!localised.form.editable) return null;
  const cancelled = exit(
    'cancelled',
    h('p.condition', 'If the person cancels later'),
    endingsOf('cancelled', localised),
  );
  return h('ul.exits.apart', { ariaLabel: 'Afterwards' }, cancelled);
}
