import { h } from 'hastscript';
import { findOwnedForm } from '../../catalogue/owned-forms.ts';
import { assetUrl } from '../../config/urls.ts';
import { describeFormat } from '../../definition/format.ts';
import { workingCopy } from '../../editing/working-copy.ts';
import { everyField } from '../../engine/form.ts';
import { editedHandle, editorUrl, type EditorVisit } from '../editor/state.ts';
import { notFound } from '../guard.ts';
import { page, redirect } from '../page.ts';
import { formPath } from '../route.ts';
import type { SentData } from './data.ts';
import { packFormat } from './packed-format.ts';
import { draftData } from './saving/routes.ts';

export async function builderPage(visit: EditorVisit): Promise<Response> {
  const { services, form, workspace, role } = visit;
  const handle = editedHandle(visit).normalize();
  // Once the form is served, its builder is one of its tabs.
  const served = !form && (await findOwnedForm(services, workspace, handle));
  if (served) return redirect(visit, visit.workspaceUrl(`${formPath(served.handle)}/build`));
  const copy = await workingCopy(services, workspace, handle);
  if (!copy.current && !form) throw notFound();
  // The source editor offers a fresh start for a form whose file is gone.
  if (!copy.current) return redirect(visit, editorUrl(visit));

  const liveFields = everyField(form?.definition.pages ?? []);
  const data: SentData = {
    handle,
    ...copy.current,
    isReadOnly: role !== 'owner',
    editorUrl: editorUrl(visit),
    format: packFormat(describeFormat(copy.types)),
    draft: draftData(visit, copy),
    liveValues: liveFields.map(({ key, options = [], rows = [], columns = [] }) => [
      key,
      [...options, ...rows, ...columns].map(({ value }) => value),
    ]),
  };
  const { site } = services;
  const { script, style } = site.studio!.builder;
  const waiting = h(
    'p.builder-waiting',
    'The builder needs scripts. If it does not appear, ',
    h('a', { href: data.editorUrl }, 'edit and publish the form as text'),
    '.',
  );
  return page(
    visit,
    form ? { title: 'Build', tab: '/build' } : { title: 'Draft' },
    h('link', { rel: 'stylesheet', href: assetUrl(site, style) }),
    h('div#builder', { dataPage: JSON.stringify(data) }, waiting),
    h('script', { type: 'module', src: assetUrl(site, script) }),
  );
}
