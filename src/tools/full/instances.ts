import { labelOf } from '../../engine/judge.ts';
import { announce } from '../marks.ts';
import type { LiveForm } from '../../island/live-form.ts';
import { failure, WRITES, type FormTool } from '../tool.ts';
import { FIELD, findRepeat, argumentsSchema } from './naming.ts';
import { visibilityChange, whyHidden } from './state.ts';
import { requireOpen } from './values.ts';

function openRepeat(live: LiveForm, name: unknown): ReturnType<typeof findRepeat> {
  requireOpen(live);
  const slot = findRepeat(live.verdict, name);
  if (!slot.shown) throw new Error(whyHidden(slot));
  return slot;
}

/** Does what the person's own button does, but leaves the focus and the view where they have them. */
function press(live: LiveForm, verb: string, argument: string, label: string): void {
  const focused = document.activeElement as HTMLElement;
  const { scrollX, scrollY } = window;
  live.intents[verb]!(argument, live.root);
  if (focused === document.body) (document.activeElement as HTMLElement).blur();
  else focused.focus({ preventScroll: true });
  scrollTo({ left: scrollX, top: scrollY, behavior: 'instant' });
  announce(live, [label]);
}

const addInstance: FormTool = {
  name: 'add_repeatable_instance',
  description:
    'Adds an empty instance at the end of a repeat, such as one more guest, and gives the names of its fields.',
  annotations: WRITES,
  inputSchema: argumentsSchema({ field: FIELD }),
  run(live, { field: name }) {
    const slot = openRepeat(live, name);
    const { path, field, instances } = slot;
    const index = instances.length;
    if (index >= field.max) return failure(`“${path}” already has its maximum of ${field.max} instances.`);
    const before = live.verdict;
    press(live, 'add', path, labelOf(slot));
    return { success: true, field: path, index, count: index + 1, ...visibilityChange(before, live.verdict) };
  },
};

const removeInstance: FormTool = {
  name: 'remove_repeatable_instance',
  description: 'Removes one instance of a repeat, with its answers. Later instances move up by one.',
  annotations: WRITES,
  inputSchema: argumentsSchema({
    field: FIELD,
    index: { type: 'number', minimum: 0, description: 'Which instance, from 0.' },
  }),
  run(live, { field: name, index: given }) {
    const slot = openRepeat(live, name);
    const { path, field, instances } = slot;
    const count = instances.length;
    const index = typeof given === 'string' && given.trim() ? Number(given) : given;
    if (typeof index !== 'number' || !instances[index]) {
      return failure(count > 0 ? `Pass an index from 0 to ${count - 1}.` : `“${path}” has no instances.`);
    }
    if (count <= field.min) return failure(`“${path}” must keep its minimum of ${field.min} instances.`);
    const before = live.verdict;
    press(live, 'remove', `${path}[${index}]`, labelOf(slot));
    // Inside the repeat, names have only shifted.
    const isOutside = (other: string): boolean => !other.startsWith(`${path}[`);
    const { revealed, hidden } = visibilityChange(before, live.verdict);
    return {
      success: true,
      field: path,
      count: count - 1,
      revealed: revealed.filter(isOutside),
      hidden: hidden.filter(isOutside),
    };
  },
};

export const INSTANCE_TOOLS = [addInstance, removeInstance];
