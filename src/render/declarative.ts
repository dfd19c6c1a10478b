/** WebMCP's declarative attributes: the browser makes a tool of the form itself, with no script. */
import type { Element, Properties } from 'hast';
import { h } from 'hastscript';
import { asksPerson, type Form } from '../engine/form.ts';
import { piped } from '../engine/judge.ts';
import type { Slot, Verdict } from '../engine/verdict.ts';
import type { Site } from '../server/site.ts';

/** On a form's own page. The island's tool of the same name takes its place. */
export const OWN_TOOL = 'submit_form';

/** Chrome's advice, in characters. */
const LONGEST_PARAMETER = 150;
const LONGEST_NAME = 300;

function clipped(text: string, most: number): string {
  const characters = Array.from(text);
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}

export function offersTool(site: Site, form: Pick<Form, 'agents'>): boolean {
  return ['basic', 'full'].includes(form.agents ?? site.agents);
}

/** A site's own tool options may ask for an approval, and cannot run without a script. */
export function needsClick(site: Site, form: Pick<Form, 'pages' | 'confirm'>): boolean {
  return asksPerson(form) || !!site.hasToolOptions;
}

export function toolProperties(site: Site, form: Form, name: string): Properties {
  const title = clipped(form.name, LONGEST_NAME);
  return needsClick(site, form)
    ? { toolname: name, tooldescription: `Fill in, for the person to check and submit: ${title}` }
    : { toolname: name, tooldescription: `Submit answers: ${title}`, toolautosubmit: '' };
}

function conditionsOf(slot: Slot): string[] {
  const rules = [slot.scope.edition.form.pages[slot.page]!.when];
  for (let around: Slot | undefined = slot; around; around = around.parent) rules.push(around.field.when);
  return rules.flatMap((rule) => rule?.source ?? []);
}

/** The schema has every control, shown or not, so a label is not enough for one that logic may hide. */
export function isConditional(slot: Slot): boolean {
  return conditionsOf(slot).length > 0;
}

/** Chromium reads no legend. `part` tells a matrix's rows or a ranking's places apart. */
export function parameterDescription(slot: Slot, part?: string): string {
  const { field, scope } = slot;
  const conditions = conditionsOf(slot).map((source, _, all) => (all[1] ? `(${source})` : source));
  const suffix = [part && `: ${piped(part, scope)}`, conditions[0] && ` (if ${conditions.join(' and ')})`];
  const ending = clipped(suffix.filter(Boolean).join(''), LONGEST_PARAMETER / 2);
  const label = field.otherOf ? scope.edition.messages.otherText! : piped(field.label, scope);
  return clipped(label, LONGEST_PARAMETER - Array.from(ending).length) + ending;
}

function descendants({ children }: Element): Element[] {
  return children.flatMap((child) => (child.type === 'element' ? [child, ...descendants(child)] : []));
}

function controlNames(box: Element): string[] {
  return descendants(box)
    .filter(({ tagName }) => /^(input|select|textarea)$/.test(tagName))
    .map(({ properties }) => String(properties.name));
}

/** What is the person's alone: a consent and, where their click approves, the pages that they have passed. */
function reservedNames(form: Element, slots: Slot[], firstOpenPage: number): Set<string> {
  const closed = slots.filter(({ field, page }) => field.type === 'consent' || page < firstOpenPage);
  const paths = new Set<unknown>(closed.map(({ path }) => path));
  const boxes = descendants(form).filter(({ properties }) => paths.has(properties.dataField));
  return new Set(boxes.flatMap(controlNames));
}

/** A description is what makes a hidden input writable. */
function parameter(name: string, toolparamdescription: string): Element {
  return h('input', { type: 'hidden', name, toolparamdescription });
}

/** The controls that shape the tool's schema, to go last in the form. A person meets none of them. */
export function toolControls(site: Site, verdict: Verdict, form: Element, step: number): Element[] {
  const slots = [...verdict.slots.values()];
  const firstOpenPage = needsClick(site, verdict.edition.form) ? step : 0;
  const growable = slots
    .filter(
      ({ instances, field, page }) =>
        page >= firstOpenPage && instances && instances.length < Number(field.max),
    )
    .map(({ path }) => path);
  const adding = `Adds the parameters of one more entry, and submits nothing. One of: ${growable.join(', ')}`;
  return [
    parameter('_agent', 'Always "true"'),
    ...(growable[0] ? [parameter('_add', clipped(adding, LONGEST_PARAMETER))] : []),
    // Chromium neither offers nor fills a name that two kinds of control share, and this one posts nothing.
    ...Array.from(reservedNames(form, slots, firstOpenPage), (name) =>
      h('button', { type: 'button', name, hidden: true }),
    ),
  ];
}
