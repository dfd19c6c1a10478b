import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Refusal } from '../../errors/refusal.ts';
import type { Erasable, Part } from '../../results/erasure/parts.ts';
import { selectorOf } from '../../results/erasure/plan.ts';
import { hiddenInputs } from '../controls.ts';
import { placeOf, submissionUrl } from '../inbox/place.ts';
import { shorten } from '../inbox/previews.ts';
import { page } from '../page.ts';
import type { SubmissionVisit } from '../route.ts';
import { problem } from '../widgets.ts';

const GROUPS = { answer: 'Answers', earlier: 'Earlier answers, on the timeline', note: 'Notes' };

/** For an owner, on a submission's page. */
export function erasePartLink(visit: SubmissionVisit): Child {
  const href = submissionUrl(visit, visit.submission.id, '/erase');
  return visit.role === 'owner' ? h('p.erase-link', h('a.button', { href }, 'Erase a part…')) : null;
}

function choice(each: Part): Element {
  const { part, label, text } = each;
  return h(
    'label.erasable',
    { dataDepth: Math.min(3, part.split(/[[.]/).length - 1) },
    h('input', { type: 'checkbox', name: selectorOf(each), value: part }),
    h('span', h('strong', h('bdi', label)), ' ', h('bdi', shorten(text))),
  );
}

export function choosePage(
  visit: SubmissionVisit,
  { parts, revision }: Erasable,
  refusal?: Refusal,
): Response {
  const { id } = visit.submission;
  const groups = Array.from(Map.groupBy(parts, selectorOf), ([selector, ofGroup]) =>
    h('fieldset.erasables', h('legend', GROUPS[selector]), ofGroup.map(choice)),
  );
  const whole = h('a', { href: submissionUrl(visit, id, '/delete') }, 'delete the whole submission');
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
      h('p', hasParts ? 'Tick what should go, or ' : 'It has no answers or notes left. You can ', whole, '.'),
      hiddenInputs({ ...placeOf(visit), revision }),
      groups,
      h(
        'div.row',
        hasParts ? h('button.primary', { type: 'submit' }, 'Review what goes') : null,
        h('a.button', { href: submissionUrl(visit, id) }, 'Cancel'),
      ),
    ),
  );
}
