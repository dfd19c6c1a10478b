import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { formsInReach, reaches } from '../../catalogue/reach.ts';
import { nameIn } from '../../editing/name-in.ts';
import { ownsAll } from '../../store/accounts/person.ts';
import { failingForms } from '../../store/deliveries/trouble.ts';
import { countsByOutcome } from '../../store/submissions/by-outcome.ts';
import { activityIn, draftOpeningsIn } from '../../store/workspace-overview.ts';
import { hiddenInputs } from '../controls.ts';
import { findBox } from '../find/find-box.ts';
import { fillOf, stateOf } from '../form-state.ts';
import { page } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { welcome } from '../start/welcome.ts';
import { count, emptyCard } from '../widgets.ts';
import { formCard, type Listed } from './form-card.ts';

const PAGE_SIZE = 60;
/** Fewer are quicker to look through than to search. */
const SEARCH_FROM = 7;

interface View {
  /** In the address. */
  show: string;
  label: string;
  has: (listed: Listed) => boolean;
}

const VIEWS: View[] = [
  { show: '', label: 'All', has: ({ state }) => state.name !== 'Archived' },
  { show: 'live', label: 'Live', has: ({ state }) => state.name === 'Live' },
  { show: 'drafts', label: 'Drafts', has: ({ draft, state }) => !!draft && state.name !== 'Archived' },
  { show: 'scheduled', label: 'Scheduled', has: ({ state }) => state.name === 'Scheduled' },
  {
    show: 'closed',
    label: 'Closed',
    has: ({ state }) => ['Closed', 'Full', 'No longer served'].includes(state.name),
  },
  { show: 'archived', label: 'Archived', has: ({ state }) => state.name === 'Archived' },
];

const BY_NAME = new Intl.Collator('en', { numeric: true });

async function listedIn(visit: WorkspaceVisit): Promise<Listed[]> {
  const { services, db, workspace } = visit;
  const [forms, activities, drafts, failing] = await Promise.all([
    formsInReach(visit),
    activityIn(db, workspace),
    draftOpeningsIn(db, workspace),
    failingForms(db, workspace),
  ]);
  const onlyDrafts = new Map(
    drafts.filter(({ handle }) => reaches(visit, handle)).map((draft) => [draft.handle, draft]),
  );
  const described = forms.map(async (form): Promise<Listed> => {
    const { id, handle, name } = form;
    const activity = activities.get(id) ?? { unread: 0, total: 0 };
    const draft = onlyDrafts.get(handle);
    onlyDrafts.delete(handle);
    const places = await fillOf(services, form);
    const state = stateOf(services.catalogue, form, places);
    const outcomes = activity.hasIncomplete ? await countsByOutcome(db, id) : undefined;
    return {
      handle,
      name,
      state,
      form,
      activity,
      outcomes,
      places,
      draft,
      hasFailingDelivery: failing.has(id),
    };
  });
  const listed = await Promise.all(described);
  for (const [handle, draft] of onlyDrafts) {
    const name = nameIn({ file: draft.file, text: draft.opening }) ?? handle;
    listed.push({ handle, name, state: { name: 'Draft' }, draft });
  }
  return listed.sort((a, b) => BY_NAME.compare(a.name, b.name) || BY_NAME.compare(a.handle, b.handle));
}

function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{Diacritic}/gu, '')
    .toLowerCase();
}

function matching(all: Listed[], search: string): Listed[] {
  const words = folded(search).split(/\s+/, 20);
  return all.filter(({ name, handle }) => {
    const text = folded(`${name} ${handle}`);
    return words.every((word) => text.includes(word));
  });
}

function viewLinks(visit: WorkspaceVisit, found: Listed[], current: View, search: string): Child {
  const links = VIEWS.flatMap((view) => {
    const total = found.filter(view.has).length;
    if (total === 0 && view.show && view !== current) return [];
    const href = visit.workspaceUrl('', { show: view.show, search });
    return h(
      'li',
      h('a', { href, ariaCurrent: view === current ? 'true' : undefined }, `${view.label} ${count(total)}`),
    );
  });
  return h('nav.statuses', { ariaLabel: 'Forms by state' }, h('ul', links));
}

function searchBox(visit: WorkspaceVisit, { show }: View, search: string): Element {
  const words = 'Name or handle';
  return h(
    'form',
    { role: 'search', ariaLabel: 'Names of forms', action: visit.workspaceUrl() },
    hiddenInputs({ show: show || undefined }),
    h('input', { type: 'search', name: 'search', value: search, placeholder: words, ariaLabel: words }),
    h('button', { type: 'submit' }, 'Search'),
  );
}

function cards(visit: WorkspaceVisit, shown: Listed[], { show }: View, search: string): Child[] {
  const pages = Math.ceil(shown.length / PAGE_SIZE);
  const number = Math.min(Math.max(Math.trunc(Number(visit.query.page)) || 1, 1), pages);
  const step = (to: number, rel: string, words: string): Child =>
    to < 1 || to > pages
      ? null
      : h('a.button', { href: visit.workspaceUrl('', { show, search, page: to }), rel: [rel] }, words);
  const items = shown
    .slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE)
    .map((each) => formCard(visit, each));
  const pager = [
    step(number - 1, 'prev', 'Previous'),
    h('span.muted', `Page ${number} of ${pages}`),
    step(number + 1, 'next', 'Next'),
  ];
  return [h('ul.form-cards', items), pages > 1 ? h('nav.pager', { ariaLabel: 'Pages' }, ...pager) : null];
}

export async function formsPage(visit: WorkspaceVisit): Promise<Response> {
  const { query, onlyForms } = visit;
  const all = await listedIn(visit);
  const actions = ownsAll(visit)
    ? h('a.button.primary', { href: visit.workspaceUrl('/new') }, 'New form')
    : null;
  const options = { title: 'Forms', actions };
  if (all.length === 0) {
    const waiting = onlyForms
      ? 'You are limited to some forms, and have none now. An owner can give you one in Settings.'
      : 'When an owner of this workspace adds a form, its submissions will be here.';
    return page(visit, options, ...(ownsAll(visit) ? welcome(visit) : [emptyCard('No forms yet', waiting)]));
  }
  const search = query.search?.trim() ?? '';
  const view = VIEWS.find(({ show }) => show === query.show) ?? VIEWS[0]!;
  const found = matching(all, search);
  const shown = found.filter(view.has);
  const advice =
    found.length > 0
      ? 'There are others under another state, above.'
      : 'No form has those words in its name or handle.';
  return page(
    visit,
    options,
    all.some(({ form }) => form) ? findBox(visit) : null,
    h(
      'div.forms-bar',
      viewLinks(visit, found, view, search),
      all.length >= SEARCH_FROM || search ? searchBox(visit, view, search) : null,
    ),
    ...(shown.length > 0 ? cards(visit, shown, view, search) : [emptyCard('No forms here', advice)]),
  );
}
