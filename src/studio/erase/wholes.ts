/** Erases what was ticked among the hits of a search, whichever forms they are of. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { formsInReach } from '../../catalogue/reach.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { erasedWords, finishErasures } from '../../results/erasure/finish.ts';
import { eraseWholes } from '../../results/erasure/wholes.ts';
import { locate, type Located } from '../../store/erasure/wholes.ts';
import { getKey } from '../../store/form-keys.ts';
import { getPartial } from '../../store/studies/partials.ts';
import { confirmPage } from '../confirm.ts';
import { answersOf } from '../inbox/answers.ts';
import { localisedVersion } from '../inbox/previews.ts';
import { redirect } from '../page.ts';
import { formPath, type FormVisit, type WorkspaceVisit } from '../route.ts';
import { moment } from '../widgets.ts';
import { KEPT_ELSEWHERE } from './words.ts';

const MOST_AT_ONCE = 50;
const NOUNS = { submission: 'submission', partial: 'unfinished response', invitation: 'invitation' };

type Chosen = Located & { owned: OwnedForm };

/** The hits send an `id` for each, and the page that asks sends them as one. */
function idsIn(given: URLSearchParams): string[] {
  const ids = new Set(given.getAll('id').flatMap((id) => id.split(' ').filter(Boolean)));
  if (ids.size > MOST_AT_ONCE) throw new Refusal(400, `Select ${MOST_AT_ONCE} at most.`);
  return [...ids];
}

/** Only a search of this workspace. */
function backIn(visit: WorkspaceVisit, given: URLSearchParams): string {
  const query = URL.parse(given.get('back') ?? '', visit.origin)?.searchParams;
  return visit.workspaceUrl('/find', {
    search: query?.get('search') ?? undefined,
    cursor: query?.get('cursor') ?? undefined,
  });
}

/** Another workspace's id is not told apart from one that is gone. */
async function stillThere(visit: WorkspaceVisit, ids: string[]): Promise<Chosen[]> {
  const forms = await formsInReach(visit);
  const chosen: Chosen[] = [];
  for (const id of ids) {
    const found = await locate(visit.db, id);
    const owned = forms.find((form) => form.id === found?.form);
    if (found && owned && !found.erasedAt) chosen.push({ ...found, owned });
  }
  return chosen;
}

function inWords(chosen: Located[]): string {
  const kinds = Array.from(
    Map.groupBy(chosen, ({ kind }) => kind),
    ([kind, some]) => counted(some.length, NOUNS[kind]),
  );
  return new Intl.ListFormat('en-GB').format(kinds);
}

async function contentOf(visit: FormVisit, { id, kind, form }: Located): Promise<Child[]> {
  if (kind === 'invitation') {
    const invitation = await getKey(visit.db, form, id);
    return [
      h('p', h('bdi', [...new Set([invitation?.label, invitation?.email])].filter(Boolean).join(' · '))),
    ];
  }
  const submission = await (kind === 'partial'
    ? getPartial(visit.db, form, id)
    : visit.services.store.getSubmissionOf(form, id));
  if (!submission) return [];
  const localised = await localisedVersion(visit, submission.version);
  return [h('p.muted', moment(submission.submittedAt)), ...answersOf({ ...visit, submission }, localised)];
}

async function item(visit: WorkspaceVisit, chosen: Chosen, isOpen: boolean): Promise<Element> {
  const { owned: form, kind } = chosen;
  const formUrl: FormVisit['formUrl'] = (path = '', query) =>
    visit.workspaceUrl(formPath(form.handle) + path, query);
  const content = await contentOf({ ...visit, form, formUrl, isDisplaced: false }, chosen);
  return h(
    'details.going',
    { open: isOpen },
    h('summary', h('bdi', form.name), `: ${NOUNS[kind]}`),
    ...content,
  );
}

export async function askToEraseWholes(visit: WorkspaceVisit): Promise<Response> {
  const given = new URL(visit.request.url).searchParams;
  const back = backIn(visit, given);
  const chosen = await stillThere(visit, idsIn(given));
  if (chosen.length === 0)
    return redirect(visit, back, 'There is nothing left to erase of what you selected.');
  const items: Element[] = [];
  for (const each of chosen) items.push(await item(visit, each, chosen.length <= 3));
  const has = (kind: Located['kind']): boolean => chosen.some((each) => each.kind === kind);
  return confirmPage(visit, {
    question: `Erase ${inWords(chosen)}?`,
    subject: [h('h2.unseen', 'What goes'), ...items],
    effects: [
      has('submission')
        ? 'Each submission goes whole, with its other people, notes, timeline, files and invitation. Any place that it held comes free.'
        : null,
      has('invitation') ? 'An invitation’s link stops working.' : null,
      'This cannot be undone.',
      KEPT_ELSEWHERE,
    ],
    button: `Erase ${inWords(chosen)}`,
    action: visit.workspaceUrl('/erase'),
    values: { id: chosen.map(({ id }) => id).join(' '), back, confirmed: 'yes' },
    back,
  });
}

/** The hits' post leads to the page that asks; that page's post erases. */
export async function postEraseWholes(visit: WorkspaceVisit): Promise<Response> {
  const { services, body, person } = visit;
  const [ids, back] = [idsIn(body), backIn(visit, body)];
  if (ids.length === 0) return redirect(visit, back, 'Nothing was selected. Tick what should be erased.');
  if (body.get('confirmed') !== 'yes')
    return redirect(visit, visit.workspaceUrl('/erase', { id: ids.join(' '), back }));
  const chosen = await stillThere(visit, ids);
  await eraseWholes(services, chosen, person);
  const finished = await finishErasures(services);
  const done = chosen.length > 0 ? `Erased ${inWords(chosen)}.` : 'What you selected was gone already.';
  return redirect(visit, back, erasedWords(done, finished));
}
