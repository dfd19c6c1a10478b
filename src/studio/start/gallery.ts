import type { Element } from 'hast';
import { h } from 'hastscript';
import { readDefinition } from '../../definition/read.ts';
import { fieldsOf, type Definition, type Field } from '../../engine/form.ts';
import { shapeOf } from '../../fields/types.ts';
import { counted } from '../../i18n/counted.ts';
import { localise } from '../../i18n/localise.ts';
import { TEMPLATES, templateText, type Template } from '../../templates/templates.ts';
import { postButton } from '../controls.ts';
import type { WorkspaceVisit } from '../route.ts';
import { withUnseen } from '../widgets.ts';

const SKETCHED = 3;

const definitions = new Map<Template, Definition>();

export function definitionOf(template: Template): Definition {
  if (!definitions.has(template))
    definitions.set(template, readDefinition(templateText(template), `${template.name}.yaml`).definition!);
  return definitions.get(template)!;
}

export function questionsOf(template: Template): Field[] {
  const fields = fieldsOf(localise(definitionOf(template)).form);
  return fields.filter((field) => shapeOf(field) && field.label && !field.otherOf);
}

/** "5 questions on 2 pages" */
export function sizeOf(template: Template): string {
  const { length } = definitionOf(template).pages;
  return counted(questionsOf(template).length, 'question') + (length > 1 ? ` on ${length} pages` : '');
}

/** A question's label, over an outline of its control. */
function sketch(field: Field): Element {
  const { range, among, kind } = shapeOf(field)!;
  const choices = kind === 'boolean' ? 2 : among || field.options ? 3 : 0;
  const points = range ? range[1] - range[0] + 1 : (field.columns?.length ?? 0);
  const marks = Array.from({ length: points || choices || 1 }, () => h('i'));
  const dataControl = points ? 'points' : choices ? 'choices' : 'box';
  return h('li', h('span', field.label), h('span', { dataControl }, marks));
}

function card(visit: WorkspaceVisit, template: Template): Element {
  const { name, title, purpose } = template;
  const use = withUnseen('Use this template', ` (${title})`);
  const preview = visit.workspaceUrl('/new', { template: name });
  return h(
    'li.card',
    h('h3', title),
    h('p', purpose),
    h('p.muted.size', sizeOf(template)),
    h(
      'div.sketch',
      h('ol', { ariaLabel: 'Its first questions' }, questionsOf(template).slice(0, SKETCHED).map(sketch)),
    ),
    h(
      'div.row',
      postButton(visit.workspaceUrl('/new'), use, { template: name }),
      h('a', { href: preview }, withUnseen('Preview', ` ${title}`)),
    ),
  );
}

export function gallery(visit: WorkspaceVisit, templates = TEMPLATES): Element {
  return h(
    'ul.gallery',
    templates.map((template) => card(visit, template)),
  );
}
