/** WebMCP's declarative attributes: the browser makes a tool of the form itself, with no script. */
import type { Element, Properties } from 'hast';
import { h } from 'hastscript';
import { asksPerson, isPersonsWord } from '../engine/answer-type.ts';
import type { Form } from '../engine/form.ts';
import type { Vacancies } from '../engine/vacancies.ts';
import { isRepeatSlot, type Slot, type Verdict } from '../engine/verdict.ts';
import { ANSWER_TYPES } from '../fields/types.ts';
import type { Site } from '../config/site.ts';
import { clipped, LONGEST_PARAMETER } from '../markup/tool-parameter.ts';
import { controlsIn, descendants } from '../markup/tree.ts';

/** On a form's own page. The island's tool of the same name takes its place. */
export const OWN_TOOL = 'submit_form';

/** Chrome's advice, in characters. */
export const LONGEST_NAME = 300;

const FOR_LATER =
  '"true" submits nothing: it saves the answers so far, and gives a link to finish them later';

export function offersTool(site: Site, form: Pick<Form, 'agents'>): boolean {
  return ['basic', 'full'].includes(form.agents ?? site.agents);
}

/** A site's own tool options may ask for an approval, and cannot run without a script. */
export function needsClick(site: Site, form: Pick<Form, 'pages' | 'confirm'>): boolean {
  return asksPerson(ANSWER_TYPES, form) || !!site.hasToolOptions;
}

/** Each option's own count is in its label, which the schema has. */
function placesInWords({ full, waitlist, form }: Vacancies): string {
  const left = full ? '. No places are left' : form ? `. Places left: ${form.left}` : '';
  return left + (waitlist ? '. What does not fit joins the waiting list' : '');
}

export function toolProperties(site: Site, form: Form, name: string, places?: Vacancies): Properties {
  const title = clipped(form.name, LONGEST_NAME) + (places ? placesInWords(places) : '');
  return needsClick(site, form)
    ? { toolname: name, tooldescription: `Fill in, for the person to check and submit: ${title}` }
    : { toolname: name, tooldescription: `Submit answers: ${title}`, toolautosubmit: '' };
}

/** What is the person's alone: a consent, a signature and, where their click approves, the pages that they have passed. */
function reservedNames(form: Element, slots: Slot[], firstOpenPage: number): Set<string> {
  const closed = slots.filter(({ type, page }) => isPersonsWord(type) ?? page < firstOpenPage);
  const paths = new Set<unknown>(closed.map(({ path }) => path));
  const boxes = descendants(form).filter(({ properties }) => paths.has(properties.dataField));
  return new Set(boxes.flatMap(controlsIn).map(({ properties }) => String(properties.name)));
}

/** A description is what makes a hidden input writable. */
function parameter(name: string, toolparamdescription: string): Element {
  return h('input', { type: 'hidden', name, toolparamdescription });
}

/** The controls that shape the tool's schema, to go last in the form. A person meets none of them. */
export function toolControls(site: Site, verdict: Verdict, form: Element, step: number): Element[] {
  const slots = [...verdict.slots.values()];
  const firstOpenPage = needsClick(site, verdict.localised.form) ? step : 0;
  const growable = slots
    .filter(isRepeatSlot)
    .filter(({ instances, field, page }) => page >= firstOpenPage && instances.length < field.max)
    .map(({ path }) => path);
  const adding = `Adds the parameters of one more entry, and submits nothing. One of: ${growable.join(', ')}`;
  return [
    parameter('_agent', 'Always "true"'),
    ...(growable.length > 0 ? [parameter('_add', clipped(adding, LONGEST_PARAMETER))] : []),
    ...(verdict.localised.form.resume ? [parameter('_later', FOR_LATER)] : []),
    // Chromium neither offers nor fills a name that two kinds of control share, and this one posts nothing.
    ...Array.from(reservedNames(form, slots, firstOpenPage), (name) =>
      h('button', { type: 'button', name, hidden: true }),
    ),
  ];
}
