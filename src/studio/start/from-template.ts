import { h } from 'hastscript';
import { adopted } from '../../editing/adopt.ts';
import { Refusal } from '../../errors/refusal.ts';
import { localise } from '../../i18n/localise.ts';
import { findTemplate, templateText, type Template } from '../../templates/templates.ts';
import { cardForm, hiddenInputs } from '../controls.ts';
import { previewOf } from '../editor/preview.ts';
import { builderUrl } from '../editor/state.ts';
import { orRefusal, page, redirect, type Faults } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { definitionOf, questionsOf, sizeOf } from './gallery.ts';
import { addDraft, moreOptions, nameField, typedName } from './naming.ts';

function templateNamed(name: string): Template {
  const template = findTemplate(name);
  if (template) return template;
  throw new Refusal(404, `There is no template “${name.slice(0, 80)}”. The page New form shows them all.`);
}

export async function templatePage(
  visit: WorkspaceVisit,
  name: string,
  faults: Faults = {},
): Promise<Response> {
  const template = templateNamed(name);
  const definition = definitionOf(template);
  const questions = questionsOf(template).map(({ label, required, when }) => {
    const notes = [required && 'required', when && 'after certain answers'].filter(Boolean).join(', ');
    return h('li', label, notes ? h('span.muted', ` (${notes})`) : null);
  });
  const form = cardForm(visit.workspaceUrl('/new'), 'Use this template', [
    hiddenInputs({ template: template.name }),
    nameField(typedName(visit), faults.name, localise(definition).form.name),
    moreOptions(visit, faults),
  ]);
  const { html } = await previewOf(visit.services, definition, new URLSearchParams());
  const actions = h('a', { href: `${visit.workspaceUrl('/new')}#templates` }, 'All templates');
  return page(
    visit,
    { title: template.title, actions, faults },
    h('p.muted.lead', `${template.purpose} You can change every word.`),
    h(
      'div.template-page',
      h('div', form, h('section.card', h('h2', sizeOf(template)), h('ol', questions))),
      h('iframe', { title: 'Preview of the first page', sandbox: ['allow-same-origin'], srcDoc: html }),
    ),
  );
}

export async function createFromTemplate(visit: WorkspaceVisit): Promise<Response> {
  const template = templateNamed(visit.body.get('template') ?? '');
  const name = typedName(visit);
  const source = { file: `${template.name}.yaml`, text: templateText(template) };
  const text = adopted(source, { name, workspace: visit.workspace });
  const handle = await orRefusal(() =>
    addDraft(visit, { name: name || template.name, text, extension: '.yaml' }),
  );
  if (handle instanceof Refusal) return templatePage(visit, template.name, { handle: handle.message });
  return redirect(visit, builderUrl(visit, handle), 'Draft created. Make it your own, then publish it.');
}
