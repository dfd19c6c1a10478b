import type { Element } from 'hast';
import { h } from 'hastscript';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { erasedWords, finishErasures } from '../../results/erasure/finish.ts';
import { openErasable } from '../../results/erasure/parts.ts';
import {
  eraseParts,
  planErasure,
  selectionOf,
  SELECTORS,
  staleParts,
  type Plan,
  type Selection,
} from '../../results/erasure/plan.ts';
import { lastShift } from '../../results/erasure/shifts.ts';
import { rereader } from '../../results/search/find.ts';
import { erasuresOf } from '../../store/erasure/log.ts';
import { confirmPage } from '../confirm.ts';
import { answerPair } from '../inbox/answers.ts';
import { placeOf, submissionUrl } from '../inbox/place.ts';
import { orRefusal, redirect } from '../page.ts';
import type { Query, SubmissionVisit } from '../route.ts';
import { choosePage, whoseLine } from './choose-page.ts';
import { hitsBehind } from './search.ts';
import { KEPT_ELSEWHERE } from './words.ts';

/** The list sends a name for each, and the page that asks sends them as one. */
function selectionIn(given: URLSearchParams): Selection {
  const names = (selector: string): string[] =>
    given.getAll(selector).flatMap((value) => value.split(' ').filter(Boolean));
  return { answer: names('answer'), earlier: names('earlier'), note: names('note') };
}

function queryOf(selection: Selection, revision: number): Query {
  const lists = SELECTORS.map((selector): [string, string | undefined] => [
    selector,
    selection[selector].join(' ') || undefined,
  ]);
  return { ...Object.fromEntries(lists), revision };
}

function whatGoes({ parts, calculated }: Plan): Element {
  const typed = (text: string): Element => h('span.typed', { dir: 'auto' }, text);
  return h(
    'dl.answers.going',
    parts.map(({ label, text }) => answerPair(label, h('dd', typed(text)))),
    calculated.map(({ label, from, to }) =>
      answerPair(`${label} (calculated)`, h('dd', to ? [typed(from), ' becomes ', typed(to)] : typed(from))),
    ),
  );
}

function askPage(visit: SubmissionVisit, plan: Plan, selection: Selection): Response {
  const { id } = visit.submission;
  const back = hitsBehind(visit)?.back;
  const hasAnswers = plan.parts.some(({ kind }) => kind === 'answer' || kind === 'instance');
  return confirmPage(visit, {
    question: 'Erase this from the submission?',
    subject: [whoseLine(plan.erasable), whatGoes(plan)],
    effects: [
      `${plan.change.answers ? 'Any files among these go too. ' : ''}The rest of the submission stays. This cannot be undone.`,
      hasAnswers && visit.form.definition.waitlist
        ? 'Any place that comes free goes to the next on the waiting list.'
        : null,
      KEPT_ELSEWHERE,
    ],
    button: 'Erase',
    action: back ? visit.formUrl(`/submissions/${id}/erase`, { back }) : submissionUrl(visit, id, '/erase'),
    values: queryOf(selection, plan.erasable.revision),
    back: back ?? submissionUrl(visit, id),
    tab: '',
  });
}

/** Lists the parts or, once some are chosen, asks. The address has the revision, so Back cannot ask about the next guest. */
export async function askToErasePart(visit: SubmissionVisit): Promise<Response> {
  const { services, form, submission, query, request } = visit;
  const erasable = await openErasable(services.store, form.id, submission.id);
  const selection = selectionIn(new URL(request.url).searchParams);
  if (query.revision === undefined) {
    const origin = hitsBehind(visit);
    if (Object.values(selection).flat().length === 0) {
      // It is searched again, since the hits may be older than an edit or an erasure.
      const read = origin && (await rereader(services.store, form.id, origin.search));
      return choosePage(
        visit,
        erasable,
        undefined,
        read && selectionOf((await read(erasable.submission)).parts),
      );
    }
    if (lastShift(await erasuresOf(visit.db, submission.id), selection))
      return choosePage(
        visit,
        erasable,
        new Refusal(409, 'An earlier erasure has changed the numbers here. Tick what should go.'),
      );
    const pinned = { ...placeOf(visit), back: origin?.back, ...queryOf(selection, erasable.revision) };
    return redirect(visit, visit.formUrl(`/submissions/${submission.id}/erase`, pinned));
  }
  if (query.revision !== String(erasable.revision)) return choosePage(visit, erasable, staleParts());
  const plan = await orRefusal(async () => planErasure(erasable, selection));
  return plan instanceof Refusal ? choosePage(visit, erasable, plan) : askPage(visit, plan, selection);
}

export async function postErasePart(visit: SubmissionVisit): Promise<Response> {
  const { services, form, submission, body, person } = visit;
  const origin = hitsBehind(visit);
  const words = await orRefusal(async () => {
    const erasable = await openErasable(services.store, form.id, submission.id);
    if (body.get('revision') !== String(erasable.revision)) throw staleParts();
    const plan = planErasure(erasable, selectionIn(body));
    await eraseParts(services.store, plan, person);
    const what = counted(plan.change.parts.length, 'part');
    return erasedWords(
      `Erased ${what} of ${origin ? 'the' : 'this'} submission.`,
      await finishErasures(services),
    );
  });
  if (words instanceof Refusal)
    return choosePage(visit, await openErasable(services.store, form.id, submission.id), words);
  return redirect(visit, origin?.back ?? submissionUrl(visit, submission.id), words);
}
