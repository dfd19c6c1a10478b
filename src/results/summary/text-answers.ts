/** Free text, each beside another answer of the same response. */
import { display } from '../../engine/display.ts';
import { keysOf, type Rule } from '../../engine/expression.ts';
import { isRecord, listOf } from '../../engine/input.ts';
import { recall } from '../../engine/recall.ts';
import type { FileReference } from '../../engine/submission.ts';
import { findSlot, type Slot } from '../../engine/verdict.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { shapeOf, traitsOf } from '../../fields/types.ts';
import { inBatches } from '../../store/batches.ts';
import { submissionsAt } from '../blocks/rows.ts';
import type { Beside, TextAnswer } from './figures.ts';
import { labelOf } from './lineages.ts';
import type { Passes, Versions } from './passes.ts';
import { clip } from './tally.ts';

/** Each may be large. */
const ROWS_AT_ONCE = 50;

const keyOf = ({ path }: Slot): string => path.replace(/\[\d+]/g, '');
const isScale = ({ field }: Slot): boolean => !!shapeOf(field)?.range;

/** Its own `when`, and then those of the groups and the page around it. */
function conditionsOf(slot: Slot): Rule[] {
  const outer = slot.parent
    ? conditionsOf(slot.parent)
    : (slot.scope.localised.form.pages[slot.page]!.when ?? []);
  return [slot.field.when ?? [], outer].flat();
}

/** A text follows up the scale right before it, or one of its own entry. Any other is about the whole, as an NPS is. */
function earlierScore(slot: Slot, slots: Slot[]): Slot | undefined {
  const earlier = slots
    .slice(0, slots.indexOf(slot))
    .filter(({ field, scope }) => traitsOf(field).summary && slot.path.startsWith(scope.prefix));
  const nearest = earlier.findLast(isScale);
  if (!nearest || nearest === earlier.at(-1) || nearest.scope.prefix) return nearest;
  return earlier.findLast(({ field }) => traitsOf(field).summary!.tally === 'promoters') ?? nearest;
}

/** The score that its `when` names, or else an earlier one. `slots` are all, in order. */
function scoreFor(slot: Slot, slots: Slot[]): Slot | undefined {
  if (slot.field.otherOf || traitsOf(slot.field).summary?.tally !== 'texts') return undefined;
  const namedIn = (rules: Rule[]): Slot[] =>
    rules.flatMap(keysOf).flatMap((key) => findSlot(slot.scope, key) ?? []);
  const rules = conditionsOf(slot);
  // After `problem == 'Yes'`, that answer would be the same beside every text.
  const open = rules.filter(({ tree }) => !Array.isArray(tree) || tree[0] !== 'eq');
  return (
    namedIn(rules).find(isScale) ??
    namedIn(open).find(({ field, value }) => typeof value === 'number' || field.options) ??
    earlierScore(slot, slots)
  );
}

/** The one in the same entry of a repeat, or around it. */
function slotNamed(slot: Slot, key: string): Slot | undefined {
  const found = findSlot(slot.scope, key.slice(key.lastIndexOf('.') + 1));
  return found && keyOf(found) === key ? found : slot.scope.slots.get(key);
}

function besideOf(slot: Slot | undefined): { beside?: Beside } {
  if (slot?.value === undefined) return {};
  const { field, value, scope } = slot;
  const [min, max] = shapeOf(field)?.range ?? [];
  const score = typeof value === 'number' && min !== undefined && max !== undefined && { value, min, max };
  const text = clip(display(slot, value, scope.localised));
  return { beside: { key: keyOf(slot), label: labelOf(field), text, ...(score && { score }) } };
}

/** A file has its name, and a signature that of the person, if they typed it. */
function wordsIn(slot: Slot): string[] {
  const { field, value, scope } = slot;
  if (value !== undefined && traitsOf(field).picture) return [display(slot, value, scope.localised)];
  const items = listOf(value);
  if (items.some(isRecord)) return (items as FileReference[]).map(({ name }) => name);
  return items.length > 0 ? [items.join(', ')] : [];
}

interface TextsOfRow {
  seq: number;
  /** In the order of a repeat's entries. Without `beside`, each gets its score. */
  textsOf: (key: string, beside?: string) => TextAnswer[];
}

/** In the order asked for. A submission that has been deleted meanwhile is left out. */
export async function* readTexts(
  passes: Passes,
  versions: Versions,
  seqs: number[],
): AsyncGenerator<TextsOfRow> {
  for (const some of inBatches(seqs, ROWS_AT_ONCE))
    for (const { seq, submission } of await submissionsAt(passes.store.reports, passes.form.id, some)) {
      const { id, submittedAt, version } = submission;
      const localised = versions.get(version)?.localised;
      if (!localised) continue;
      const slots = [...recall(SERVER_ENGINE, localised, submission).slots.values()];
      const byKey = Map.groupBy(slots, keyOf);
      const textsOf = (key: string, beside?: string): TextAnswer[] =>
        (byKey.get(key) ?? []).flatMap((slot) => {
          const other = besideOf(beside === undefined ? scoreFor(slot, slots) : slotNamed(slot, beside));
          return wordsIn(slot).map((text) => ({ id, submittedAt, text, ...other }));
        });
      yield { seq, textsOf };
      if (passes.mustPause) await passes.pause();
    }
}
