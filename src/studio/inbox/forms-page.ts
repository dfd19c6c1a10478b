import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { formsOf, type OwnedForm } from '../../catalogue/owned-forms.ts';
import { listDrafts } from '../../store/drafts.ts';
import { countsByStatus, totalOf } from '../../store/submissions/counts.ts';
import { latestAt } from '../../results/inbox.ts';
import { page } from '../page.ts';
import { formPath, type WorkspaceVisit } from '../route.ts';
import { badge, count, moment, figures, withCode, emptyCard } from '../widgets.ts';
import { editorUrl } from '../editor/state.ts';

async function formCard(visit: WorkspaceVisit, form: OwnedForm): Promise<Element> {
  const { handle, name, isLive } = form;
  const counts = await countsByStatus(visit.db, form.id);
  const latest = await latestAt(visit.services.store, form.id);
  return h(
    'li.card',
    h('h2', h('a', { href: visit.workspaceUrl(formPath(handle)), dir: 'auto' }, name)),
    h('p.muted', handle, ' ', isLive ? null : badge('no longer served')),
    figures('dl', {
      New: counts.new > 0 ? h('strong', count(counts.new)) : '0',
      Total: count(totalOf(counts)),
      Latest: h('small', latest ? moment(latest) : 'None yet'),
    }),
  );
}

function noForms({ role, workspace }: WorkspaceVisit): Element {
  const advice =
    role === 'owner'
      ? `Start one with “New form”, or add a file to \`content/surveys/\` with \`workspace: ${workspace}\` and deploy the site.`
      : 'When an owner of this workspace adds a form, its submissions will be here.';
  return emptyCard('No forms yet', withCode(advice));
}

async function draftList(visit: WorkspaceVisit): Promise<Child[]> {
  const drafts = await listDrafts(visit.db, visit.workspace);
  if (drafts.length === 0) return [];
  const items = drafts.map(({ handle }) =>
    h('li', h('a', { href: editorUrl(visit, '', handle) }, handle), ' ', badge('not live')),
  );
  const advice = withCode('To publish them, bring them into the repository with `askwell pull` and deploy.');
  return [h('h2', 'Drafts'), h('p.muted', advice), h('ul.card.draft-list', items)];
}

export async function formsPage(visit: WorkspaceVisit): Promise<Response> {
  const { services, workspace, role } = visit;
  const forms = await formsOf(services, workspace);
  const cards = await Promise.all(forms.map((form) => formCard(visit, form)));
  const actions =
    role === 'owner' ? h('a.button.primary', { href: visit.workspaceUrl('/new') }, 'New form') : null;
  return page(
    visit,
    { title: 'Forms', actions },
    cards.length > 0 ? h('ul.form-cards', cards) : noForms(visit),
    ...(await draftList(visit)),
  );
}
