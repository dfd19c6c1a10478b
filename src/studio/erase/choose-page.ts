import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Refusal } from '../../errors/refusal.ts';
import type { Erasable, Part } from '../../results/erasure/parts.ts';
import { selectorOf, type Selection } from '../../results/erasure/plan.ts';
import { erasureWords } from '../../results/erasure/words.ts';
import { whoseIs } from '../../results/who.ts';
import { hiddenInputs } from '../controls.ts';
import { whoseName } from '../find/whose.ts';
import { placeOf, submissionUrl } from '../inbox/place.ts';
import { shorten } from '../inbox/previews.ts';
import { page } from '../page.ts';
import type { SubmissionVisit } from '../route.ts';
import { moment, problem } from '../widgets.ts';
import { hitsBehind } from './search.ts';

const GROUPS = { answer: 'Answers', earlier: 'Earlier answers, on the timeline', note: 'Notes' };

/** For an owner, on a submission's page. */
export function erasePartLink(visit: SubmissionVisit): Child {
  const href = submissionUrl(visit, visit.submission.id, '/erase');
  return visit.role === 'owner' ? h('p.erase-link', h('a.button', { href }, 'Erase a part…')) : null;
}

export function whoseLine({ submission, localised }: Erasable): Element {
  const name = whoseName(whoseIs(submission.answers, localised));
  return h('p.whose', name, ' · ', moment(submission.submittedAt));
}

function choice(each: Part, checked: boolean): Element {
  const { part, label, text } = each;
  return h(
    'label.erasable',
    { dataDepth: Math.min(3, part.split(/[[.]/).length - 1) },
    h('input', { type: 'checkbox', name: selectorOf(each), value: part, checked }),
    h('span', h('strong', h('bdi', label)), ' ', h('bdi', shorten(text))),
  );
}

/** `matched` is what the search that led here finds in it. */
export function choosePage(
  visit: SubmissionVisit,
  erasable: Erasable,
  refusal?: Refusal,
  matched?: Selection,
): Response {
  const { id } = visit.submission;
  const { parts, revision, localised } = erasable;
  const back = hitsBehind(visit)?.back;
  const ticked = parts.filter((each) => matched?.[selectorOf(each)].includes(each.part));
  const groups = Array.from(Map.groupBy(parts, selectorOf), ([selector, ofGroup]) =>
    h(
      'fieldset.erasables',
      h('legend', GROUPS[selector]),
      ofGroup.map((each) => choice(each, ticked.includes(each))),
    ),
  );
  const href = back ? visit.workspaceUrl('/erase', { id, back }) : submissionUrl(visit, id, '/delete');
  const whole = h('a', { href }, 'delete the whole submission');
  const tickedWords = new Intl.ListFormat('en-GB').format(
    ticked.map((each) => erasureWords(each, localised.form)),
  );
  const hasParts = parts.length > 0;
  return page(
    visit,
    { title: 'Erase a part', tab: '', status: refusal?.status },
    refusal && problem(refusal.message),
    h(
      'form.card.confirm',
      // A browser would tick the same numbers again after Back, when they may mean others.
      { method: 'get', action: visit.formUrl(`/submissions/${id}/erase`), autoComplete: 'off' },
      h('h2', 'Erase a part'),
      whoseLine(erasable),
      h('p', hasParts ? 'Tick what should go, or ' : 'It has no answers or notes left. You can ', whole, '.'),
      tickedWords && h('p', `What matched your search is ticked: ${tickedWords}.`),
      hiddenInputs({ ...placeOf(visit), back, revision }),
      groups,
      h(
        'div.row.erase-actions',
        hasParts ? h('button.primary', { type: 'submit' }, 'Review what goes') : null,
        h('a.button', { href: back ?? submissionUrl(visit, id) }, 'Cancel'),
      ),
    ),
  );
}
