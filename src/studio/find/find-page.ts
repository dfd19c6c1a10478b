/** One search through every form that the member may see. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { formsInReach } from '../../catalogue/reach.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { EVERY_KIND, findEverywhere, pageOf, parseSought, unsearchedIn } from '../../results/search/find.ts';
import { hiddenInputs } from '../controls.ts';
import { orRefusal, page } from '../page.ts';
import { scanningPage, type Watch } from '../progress/scanning-page.ts';
import { formPath, type WorkspaceVisit } from '../route.ts';
import { emptyCard } from '../widgets.ts';
import { findBox } from './find-box.ts';
import { foundRow } from './found-row.ts';

const PAGE_SIZE = 50;
const TITLE = 'Find a person';

function whatIsSearched({ role }: WorkspaceVisit): Element {
  const lists = role === 'owner' ? ', partials and invitations' : ' and partials';
  return h(
    'p.muted',
    `This reads answers, notes, earlier edits${lists}, spam included. Every word must be there, so try a name, an address and a phone number one at a time.`,
  );
}

function formSection(visit: WorkspaceVisit, { handle, name, isLive }: OwnedForm, rows: Element[]): Child[] {
  const link = h('a', { href: visit.workspaceUrl(formPath(handle)), dir: 'auto' }, name);
  return [
    h('h2', link, isLive ? null : h('small.muted', ' No longer served')),
    h('ol.submissions', { ariaLabel: `Found in ${name}` }, rows),
  ];
}

function erasingForm(visit: WorkspaceVisit, sections: Child[]): Element {
  const { search, cursor } = visit.query;
  return h(
    'form.bulk',
    { method: 'post', action: visit.workspaceUrl('/erase'), autoComplete: ['off'] },
    hiddenInputs({ back: visit.workspaceUrl('/find', { search, cursor }) }),
    h(
      'div.choose',
      h('label.select-all', { hidden: true }, h('input', { type: 'checkbox' }), 'Select all on this page'),
    ),
    ...sections,
    h(
      'div.row.bulk-bar',
      { role: 'group', ariaLabel: 'With the selected' },
      h('span.selected', { role: 'status' }),
      h('button.danger', { type: 'submit' }, 'Erase selected…'),
    ),
  );
}

function pager(visit: WorkspaceVisit, nextCursor?: string): Child {
  const { search, cursor } = visit.query;
  if (!cursor && !nextCursor) return null;
  const next = { href: visit.workspaceUrl('/find', { search, cursor: nextCursor }), rel: ['next'] };
  return h(
    'nav.pager',
    { ariaLabel: 'Pages' },
    cursor && h('a.button', { href: visit.workspaceUrl('/find', { search }) }, 'First page'),
    nextCursor && h('a.button', next, 'Next'),
  );
}

async function results(visit: WorkspaceVisit, text: string, watch: Watch): Promise<Child[]> {
  const { services, role, query } = visit;
  const forms = await formsInReach(visit);
  // Only owners see who was invited.
  const kinds = EVERY_KIND.filter((kind) => kind !== 'invitation' || role === 'owner');
  const findings = findEverywhere(services.store, forms, text, { ...watch, kinds, cursor: query.cursor });
  let number = 0;
  const { shown, nextCursor } = await pageOf(findings, PAGE_SIZE, (found) => ({
    form: found.form,
    row: foundRow(visit, found, ++number),
  }));
  const unsearched = await unsearchedIn(services.store, forms);
  const end = [pager(visit, nextCursor), unsearched && h('p.muted.unsearched', unsearched)];
  if (shown.length === 0) {
    const title = query.cursor ? 'Nothing more matches' : 'Nothing matches';
    return [emptyCard(title, `${counted(forms.length, 'form')} searched.`), ...end];
  }
  const byForm = Map.groupBy(shown, ({ form }) => form);
  const sections = [...byForm].flatMap(([form, found]) =>
    formSection(
      visit,
      form,
      found.map(({ row }) => row),
    ),
  );
  const total = `${counted(shown.length, 'match', 'matches')} in ${counted(byForm.size, 'form')}`;
  const extent = nextCursor ? ' on this page, and more on the next' : query.cursor ? ' on this page' : '';
  const body = role === 'owner' ? [erasingForm(visit, sections)] : sections;
  return [h('div.findings', h('p.total', `${total}${extent}.`), ...body), ...end];
}

export async function findPage(visit: WorkspaceVisit): Promise<Response> {
  const { search } = visit.query;
  if (!search) return page(visit, { title: TITLE }, findBox(visit), whatIsSearched(visit));
  const text = await orRefusal(() => Promise.resolve(parseSought(search)));
  if (text instanceof Refusal)
    return page(visit, { title: TITLE, status: 400 }, findBox(visit, search, text.message));
  const above = [findBox(visit, search), whatIsSearched(visit)];
  return scanningPage(visit, { title: TITLE, above }, (watch) => results(visit, text, watch));
}
