import { piped } from '../../engine/judge.ts';
import { isSlotOnPage, stepsOf } from '../../engine/paging.ts';
import type { Slot } from '../../engine/verdict.ts';
import { boxesOf, find, focusInside } from '../../island/controls.ts';
import type { LiveForm } from '../../island/live-form.ts';
import { storedResult } from '../basic.ts';
import { failure, MOVES, type FormTool, type ToolResult } from '../tool.ts';
import { FIELD, findTarget, shortList, argumentsSchema } from './naming.ts';
import { keyOfPage, whyHidden } from './state.ts';
import { requireOpen } from './values.ts';

function bringIntoView(live: LiveForm, slot: Slot, row?: string): void {
  if (live.steps && live.steps.current !== slot.page) live.steps.go(slot.page);
  const box = boxesOf(live.root).get(slot.path)!;
  const part =
    (row && box.querySelector(`[name="${CSS.escape(`${slot.path}.${row}`)}"]`)?.closest('fieldset')) || box;
  focusInside(part);
  // A note or a calculated field has no control.
  if (!part.matches(':focus-within')) {
    part.tabIndex = -1;
    part.focus();
  }
  part.scrollIntoView({ block: part.offsetHeight < innerHeight ? 'center' : 'start' });
}

/** A page turn may end the form, as Next may. */
async function endOfForm(live: LiveForm): Promise<ToolResult | undefined> {
  if (live.mayStop) await live.turns!.settled();
  return live.sent && Object.assign(storedResult(live.sent), { submitted: true });
}

const focusField: FormTool = {
  name: 'focus_field',
  description:
    'Turns to a field’s page and puts the keyboard focus on it, to show it to the person or let them answer it.',
  annotations: MOVES,
  inputSchema: argumentsSchema({ field: FIELD }),
  async run(live, { field }, call) {
    requireOpen(live);
    const { slot, row } = findTarget(live.verdict, field);
    const reason = isSlotOnPage(slot) ? whyHidden(slot) : `“${slot.path}” is not on the page.`;
    if (reason) return failure(reason);
    await call.requestFocus({ field: slot.path, form: live.root });
    bringIntoView(live, slot, row);
    return (await endOfForm(live)) ?? { success: true, field: slot.path, page: keyOfPage(slot) };
  },
};

interface Panel {
  name: string;
  title?: string;
  step: number;
  slot?: Slot;
}

function panelsOf({ data: { form }, verdict }: LiveForm): Panel[] {
  const sections = [...verdict.slots.values()].filter(
    ({ field }) => field.fields && (field.label || !field.key.startsWith('_')),
  );
  return [
    ...form.pages.map(({ key, title }, step) => ({ name: key, title, step })),
    ...(form.review ? [{ name: 'review', step: form.pages.length }] : []),
    ...sections.map((slot) => ({ name: slot.path, title: slot.field.label, step: slot.page, slot })),
  ];
}

function whySkipped(live: LiveForm, { name, step, slot }: Panel): string | undefined {
  if (slot) return whyHidden(slot);
  if (stepsOf(live.verdict).includes(step)) return undefined;
  const hidden = [...live.verdict.slots.values()].find(({ page, shown }) => page === step && !shown);
  return (hidden && whyHidden(hidden)) ?? `The page “${name}” has nothing to show.`;
}

const navigateToPanel: FormTool = {
  name: 'navigate_to_panel',
  description:
    'Shows the person a page, group or repeat of the form, and moves the focus there. It changes no answer.',
  annotations: MOVES,
  inputSchema: argumentsSchema({
    panel: {
      type: 'string',
      description: 'The key or title of a page, group or repeat; get_form_summary lists the pages.',
    },
  }),
  async run(live, { panel: given }, call): Promise<ToolResult & Partial<Record<'panel' | 'title', string>>> {
    requireOpen(live);
    const panels = panelsOf(live);
    const wanted = typeof given === 'string' ? given.trim().toLowerCase() : '';
    const byName = panels.find(({ name }) => name.toLowerCase() === wanted);
    const byTitle = panels.filter(({ title }) => wanted && title?.toLowerCase() === wanted);
    const [panel, rival] = byName ? [byName] : byTitle;
    if (!panel || rival) {
      const cause = rival ? 'That title is ambiguous' : 'No panel has that name';
      return failure(`${cause}. Pass one of: ${shortList(panels.map(({ name }) => name))}.`);
    }
    const reason = whySkipped(live, panel);
    if (reason) return failure(reason);
    await call.requestFocus({ panel: panel.name, form: live.root });
    if (panel.slot) bringIntoView(live, panel.slot);
    else if (live.steps) live.steps.go(panel.step);
    else focusInside(find(live.root, '.aw-field:not([hidden])'));
    return (
      (await endOfForm(live)) ?? {
        success: true,
        panel: panel.name,
        title: panel.title && piped(panel.title, live.verdict),
      }
    );
  },
};

export const MOVE_TOOLS = [focusField, navigateToPanel];
