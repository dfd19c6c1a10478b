/** Erases what was ticked among the hits of a search, whichever forms they are of. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { formsInReach } from '../../catalogue/reach.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { erasedWords, finishErasures } from '../../results/erasure/finish.ts';
import { eraseWholes } from '../../results/erasure/wholes.ts';
import { locate, type Located } from '../../store/erasure/wholes.ts';
import { confirmCard } from '../confirm.ts';
import { page, redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { originOf } from './search.ts';
import { NOUNS, rowsOf, type Chosen, type Row } from './whole-rows.ts';
import { KEPT_ELSEWHERE } from './words.ts';

const MOST_AT_ONCE = 50;

/** The hits send an `id` for each, and the page that asks sends them as one. */
function idsIn(given: URLSearchParams): string[] {
  const ids = new Set(given.getAll('id').flatMap((id) => id.split(' ').filter(Boolean)));
  if (ids.size > MOST_AT_ONCE) throw new Refusal(400, `Select ${MOST_AT_ONCE} at most.`);
  return [...ids];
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

function list(rows: Row[]): Element {
  return h(
    'ul.wholes',
    rows.map(({ element }) => element),
  );
}

function leftOut(rows: Row[], href: string): Element {
  const link = h('a', { href }, `Erase ${rows.length > 1 ? 'these' : 'this'} whole too…`);
  return h('section.card.left-out', h('h2', `Left out: ${inWords(rows)}`), list(rows), h('p', link));
}

/** What may be someone else's is left out of a larger choice, until it is asked for again. */
export async function askToEraseWholes(visit: WorkspaceVisit): Promise<Response> {
  const given = new URL(visit.request.url).searchParams;
  const origin = originOf(visit, given.get('back'));
  const { back } = origin;
  const rows = await rowsOf(visit, await stillThere(visit, idsIn(given)), origin);
  if (rows.length === 0) return redirect(visit, back, 'There is nothing left to erase of what you selected.');
  const mentions = rows.filter(({ isMention }) => isMention);
  const left = given.has('all') || mentions.length === rows.length ? [] : mentions;
  const chosen = [...mentions, ...rows.filter(({ isMention }) => !isMention)].slice(left.length);
  const withAll = visit.workspaceUrl('/erase', { id: rows.map(({ id }) => id).join(' '), back, all: 'yes' });
  const has = (kind: Located['kind']): boolean => chosen.some((each) => each.kind === kind);
  const question = `Erase ${inWords(chosen)}?`;
  const card = confirmCard({
    question,
    subject: [h('h2.unseen', 'What goes'), list(chosen)],
    effects: [
      left.length > 0 ? h('strong', `Left out, below: ${inWords(left)} that may be someone else’s.`) : null,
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
  return page(
    visit,
    { title: question, narrow: true },
    card,
    left.length > 0 ? leftOut(left, withAll) : null,
  );
}

/** The hits' post leads to the page that asks; that page's post erases. */
export async function postEraseWholes(visit: WorkspaceVisit): Promise<Response> {
  const { services, body, person } = visit;
  const [ids, back] = [idsIn(body), originOf(visit, body.get('back')).back];
  if (ids.length === 0) return redirect(visit, back, 'Nothing was selected. Tick what should be erased.');
  if (body.get('confirmed') !== 'yes')
    return redirect(visit, visit.workspaceUrl('/erase', { id: ids.join(' '), back }));
  const chosen = await stillThere(visit, ids);
  await eraseWholes(services, chosen, person);
  const finished = await finishErasures(services);
  const done = chosen.length > 0 ? `Erased ${inWords(chosen)}.` : 'What you selected was gone already.';
  return redirect(visit, back, erasedWords(done, finished));
}
