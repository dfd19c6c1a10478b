/** What is left of a submission once some of its answers and instances are gone. It reads no store. */
import { keysOf } from '../../engine/expression.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { parseInstance } from '../../engine/paths.ts';
import { judgeOlderRow, recall } from '../../engine/recall.ts';
import type { Answer, Answers, StoredSubmission } from '../../engine/submission.ts';
import { applies, findSlot, type Slot, type Verdict } from '../../engine/verdict.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import type { Remains } from '../../store/erasure/parts.ts';
import { orderLeft, withoutInstance } from './record.ts';

export interface Loss {
  remains: Remains;
  /** The paths that go, with any instance that has no answer left. None is inside another. */
  paths: string[];
  /** The calculated answers that go too, or have a new value. Paths are as they were. */
  calculated: { path: string; value?: Answer }[];
}

export function isWithin(path: string, outer: string): boolean {
  return path.startsWith(`${outer}[`) || path.startsWith(`${outer}.`);
}

/** As the judge has it: calculated and locked answers alone make no instance. */
function blankInstances({ slots }: Verdict, paths: string[]): string[] {
  const blank: string[] = [];
  const goes = (path: string): boolean => paths.includes(path) || blank.includes(path);
  const given = [...slots.values()].filter(
    ({ value, field }) => value !== undefined && !field.value && !field.locked,
  );
  // The inner ones first.
  for (const repeat of given.toReversed()) {
    const instances = repeat.instances?.map((scope) => ({ scope, path: scope.prefix.slice(0, -1) })) ?? [];
    for (const { scope, path } of instances) {
      const isTouched = paths.some((each) => isWithin(each, path));
      const isKept = (slot: Slot): boolean =>
        slot.scope === scope &&
        !goes(slot.path) &&
        !slot.instances?.every(({ prefix }) => goes(prefix.slice(0, -1)));
      if (isTouched && !given.some(isKept)) blank.push(path);
    }
  }
  return blank;
}

/** The text of the option `other` goes with its choice. */
function withCompanions(verdict: Verdict, chosen: string[]): string[] {
  const others = [...verdict.slots.values()].filter(
    ({ field, scope, value }) =>
      value !== undefined && field.otherOf && chosen.includes(scope.prefix + field.otherOf),
  );
  const answers = [...chosen, ...others.map(({ path }) => path)];
  const all = [...new Set([...answers, ...blankInstances(verdict, answers)])];
  return all.filter((path) => !all.some((outer) => isWithin(path, outer)));
}

function remove({ scope, field }: Slot): void {
  Reflect.deleteProperty(scope.answers, field.key);
}

/**
 * One that reads an erased answer goes, since a value worked out without that would be made up. One that reads a
 * repeat, as a count of guests does, is worked out again.
 */
function recalculate(
  { slots }: Verdict,
  erased: Slot[],
  shortened: Slot[],
  isLeft: (slot: Slot) => boolean,
): Slot[] {
  const gone = new Set<Slot | undefined>(erased.filter((slot) => !slot.instances));
  const changed = new Set<Slot | undefined>();
  const touch = (slot: Slot | undefined): void => {
    for (let each = slot; each; each = each.parent) changed.add(each);
  };
  for (const slot of [...erased, ...shortened]) touch(slot);

  const affected: Slot[] = [];
  for (const slot of slots.values()) {
    const { field, scope, type, value: before } = slot;
    if (!field.value || !slot.shown || !isLeft(slot)) continue;
    const sources = [field.value, field.when]
      .flatMap((rule) => (rule ? keysOf(rule) : []))
      .map((key) => findSlot(scope, key));
    if (!sources.some((source) => changed.has(source))) continue;
    const goes = sources.some((source) => gone.has(source));
    slot.value =
      goes || !applies(field, scope) ? undefined : (type!.compose!(undefined, slot) as Answer | undefined);
    if (goes) gone.add(slot);
    if (JSON.stringify(slot.value) === JSON.stringify(before)) continue;
    if (slot.value === undefined) remove(slot);
    else scope.answers[field.key] = slot.value;
    touch(slot);
    affected.push(slot);
  }
  return affected;
}

/** `chosen` are the paths of answers and instances that the submission has. `localised` is its own version. */
export function lossOf(localised: LocalisedForm, submission: StoredSubmission, chosen: string[]): Loss {
  const answers = structuredClone(submission.answers);
  let notShown = submission.notShown ?? judgeOlderRow(SERVER_ENGINE, localised, submission);
  const verdict = recall(SERVER_ENGINE, localised, { ...submission, answers, notShown });
  const paths = withCompanions(verdict, chosen);

  const erased = paths.flatMap((path) => verdict.slots.get(path) ?? []);
  const instances = paths.filter((path) => !verdict.slots.has(path)).map(parseInstance);
  for (const { path, instances: all = [] } of erased)
    instances.push(...all.map((_, at): [string, number] => [path, at]));
  // The deepest and the last first, so that the others keep their numbers until their turn.
  instances.sort(([a, first], [b, second]) => b.length - a.length || second - first);
  for (const [path, index] of instances) {
    const repeat = verdict.slots.get(path)!;
    const list = repeat.value as Answers[];
    list.splice(index, 1);
    if (list.length === 0) erased.push(repeat);
    notShown = withoutInstance(notShown, path, index);
  }
  for (const slot of erased) {
    remove(slot);
    slot.value = undefined;
  }

  const shortened = instances.map(([path]) => verdict.slots.get(path)!);
  const isLeft = (slot: Slot): boolean => !paths.some((path) => isWithin(slot.path, path));
  const calculated = recalculate(verdict, erased, shortened, isLeft).map(({ path, value }) => ({
    path,
    value,
  }));
  const left = recall(SERVER_ENGINE, localised, { ...submission, answers, notShown });
  const order =
    submission.order && instances.length > 0 ? orderLeft(submission.order, left) : submission.order;
  return { remains: { answers, notShown, order }, paths, calculated };
}
