import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { formUrl } from '../config/urls.ts';
import { typedFilter } from './filters/typed.ts';
import { hasPlacesTab, placesTabName } from './places/pools.ts';
import { workspacePath, type FormVisit, type Visit, type WorkspaceVisit } from './route.ts';
import { badge } from './widgets.ts';

/** A form's tabs, by their path under it. The first three share one filter. */
const FORM_TABS = [
  { path: '', label: 'Inbox', keepsFilter: true },
  { path: '/summary', label: 'Summary', keepsFilter: true },
  { path: '/export', label: 'Export', keepsFilter: true },
  {
    path: '/places',
    label: ({ form }: FormVisit) => placesTabName(form.definition),
    isFor: ({ form }: FormVisit) => hasPlacesTab(form.definition),
  },
  { path: '/partials', label: 'Partials', isFor: ({ hasPartials }: FormVisit) => !!hasPartials },
  { path: '/build', label: 'Build' },
  { path: '/edit', label: 'Definition' },
  { path: '/flow', label: 'Flow' },
  { path: '/share', label: 'Share' },
  { path: '/history', label: 'History' },
  { path: '/access', label: 'Access', forOwners: true },
  { path: '/delivery', label: 'Delivery', forOwners: true },
];

function link(href: string, label: Child, isCurrent: boolean): Element {
  return h('li', h('a', { href, ariaCurrent: isCurrent ? 'page' : undefined }, label));
}

export function topBar(visit: Visit & Partial<WorkspaceVisit>): Element {
  const { person, workspace, role, onlyForms, workspaceUrl } = visit;
  const brand = h('a.brand', { href: visit.url('') }, 'Askwell', h('span', ' Studio'));
  if (!person) return h('header.bar', brand);
  const workspaces = person.memberships.map((each) =>
    link(visit.url(workspacePath(each.workspace)), each.workspace, each.workspace === workspace),
  );
  const links = workspaceUrl && [
    link(workspaceUrl(), 'Forms', false),
    role === 'owner' && !onlyForms ? link(workspaceUrl('/settings'), 'Settings', false) : null,
  ];
  const menu = h(
    'div',
    h('p', h('strong', person.name), h('br'), person.email),
    h('p.muted', 'Workspaces'),
    h('ul', workspaces),
    workspaceUrl && role === 'owner'
      ? h('p', h('a', { href: workspaceUrl('/erasures') }, 'Log of erasures'))
      : null,
    h('p', h('a', { href: visit.url('/account') }, 'Your account')),
    h(
      'form',
      { method: 'post', action: visit.url('/sign-out') },
      h('button', { type: 'submit' }, 'Sign out'),
    ),
  );
  const label = h('summary', workspace ? h('span', h('span.unseen', 'Workspace '), workspace) : 'Account');
  const nav = h('nav', { ariaLabel: 'Studio' }, h('ul', links), h('details.menu', label, menu));
  return h('header.bar', brand, nav);
}

function displacedNotice(visit: FormVisit): Element {
  return h(
    'p.notice',
    h('strong', 'A deploy has changed this form’s file, and the file is live.'),
    ' What was published before it is kept as ',
    h('a', { href: visit.formUrl('/edit') }, 'the draft'),
    ', and in the ',
    h('a', { href: visit.formUrl('/history') }, 'history'),
    '. If the file has those changes already, discard the draft.',
  );
}

/** The form's name and its tabs. `tab` is the path of the current one. */
export function formHeader(visit: FormVisit, tab: string): Child[] {
  const { form, role, services, query } = visit;
  const { definition, isLive } = form;
  // As typed, since a faulty one has a page too. On another tab the same keys mean other things.
  const filter = FORM_TABS.some(({ path, keepsFilter }) => keepsFilter && path === tab)
    ? typedFilter(query)
    : {};
  const flagged = (path: string, label: string): Child =>
    path === '/delivery' && visit.isDeliveryFailing ? [label, ' ', badge('failing')] : label;
  const tabs = FORM_TABS.filter(
    ({ forOwners, isFor }) => (!forOwners || role === 'owner') && (isFor?.(visit) ?? true),
  ).map(({ path, label, keepsFilter }) =>
    link(
      visit.formUrl(path, keepsFilter ? filter : {}),
      flagged(path, typeof label === 'string' ? label : label(visit)),
      path === tab,
    ),
  );
  const address = formUrl(services.site, definition, definition.locales[0]!);
  const where =
    definition.kind === 'survey'
      ? h('a', { href: address }, decodeURI(address))
      : `${form.handle} · by API only`;
  return [
    h('h1', { dir: 'auto' }, form.name),
    h('p.muted.under-title', isLive ? where : `${form.handle} · no longer served`),
    h('nav.tabs', { ariaLabel: 'This form' }, h('ul', tabs)),
    visit.isDisplaced ? displacedNotice(visit) : null,
  ];
}
