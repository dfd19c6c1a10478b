import { display } from '../../engine/display.ts';
import { keysOf, type Rule } from '../../engine/expression.ts';
import { hasContent, isRecord } from '../../engine/input.ts';
import { labelOf, readSlot } from '../../engine/judge.ts';
import { isAsked, isSlotOnPage } from '../../engine/paging.ts';
import { own } from '../../engine/submission.ts';
import { evaluate, findSlot, type Scope, type Slot, type Verdict } from '../../engine/verdict.ts';
import { isMarked } from '../marks.ts';
import type { LiveForm } from '../../island/live-form.ts';
import type { Target } from './naming.ts';

/** Only in a form with several pages. */
export function keyOfPage({ page, scope }: Slot): string | undefined {
  const { pages } = scope.localised.form;
  return pages.length > 1 ? pages[page]!.key : undefined;
}

/** The fields that take an answer and that the person can see, on any page. */
export function questionsOf({ slots }: Verdict): Slot[] {
  return [...slots.values()].filter(isAsked);
}

/** The answer, or else what the control holds: text that is not valid, or that logic keeps from being sent. */
export function valueOf({ slot, row }: Target): { value: unknown; display?: string } {
  const { scope, value: answer } = slot;
  const entered = answer ?? (slot.instances ? undefined : readSlot(slot));
  const value = row ? own(isRecord(entered) ? entered : {}, row) : entered;
  const shown =
    answer === undefined || (row && !value)
      ? undefined
      : display(slot, row ? { [row]: value as string } : answer, scope.localised);
  // The strokes of a signature are not an agent's to copy.
  if (slot.type?.isBinding) return { value: shown ?? null };
  return { value: hasContent(value) ? value : null, display: shown };
}

export function stateOf(live: LiveForm, target: Target): object {
  const { slot, row } = target;
  const { path, field, shown, required, fault } = slot;
  return {
    field: row ? `${path}.${row}` : path,
    label: labelOf(slot),
    type: field.type,
    page: keyOfPage(slot),
    visible: isSlotOnPage(slot) && shown,
    required: shown && required,
    ...valueOf(target),
    valid: !fault,
    error: fault?.message,
    filled_by_agent: isMarked(live, path) || undefined,
  };
}

/** For a list of every field: nothing that the rest of the entry already says. */
export function briefStateOf(live: LiveForm, slot: Slot): object {
  const { value, display: shown } = valueOf({ slot });
  return {
    ...stateOf(live, { slot }),
    display: shown === String(value) ? undefined : shown,
    ...(slot.fault?.code === 'required' && { error: undefined }),
    ...(!slot.shown && { required: undefined, valid: undefined }),
    // A repeat's members are listed themselves.
    ...(slot.instances && { value: undefined, display: undefined, instances: slot.instances.length }),
  };
}

function unmet(what: string, rule: Rule | undefined, scope: Scope): string[] {
  if (!rule || evaluate(rule.tree, scope)) return [];
  const facts = keysOf(rule).map((key) => {
    const { path, value, shown, instances } = findSlot(scope, key)!;
    if (value === undefined) return `${path} is ${shown ? 'unanswered' : 'itself hidden'}`;
    return `${path} is ${instances ? `a list of ${(value as unknown[]).length}` : JSON.stringify(value)}`;
  });
  return [`${what} is shown only when ${rule.source}; now ${facts.join(', ') || 'that is false'}`];
}

/** Why logic hides a field, from its page inward. */
export function whyHidden(slot: Slot): string | undefined {
  if (slot.shown) return undefined;
  const chain: Slot[] = [];
  for (let each: Slot | undefined = slot; each; each = each.parent) chain.unshift(each);
  const { scope } = chain[0]!;
  const page = scope.localised.form.pages[slot.page]!;
  const reasons = [
    ...unmet(`The page “${page.key}”`, page.when, scope),
    ...chain.flatMap((each) => unmet(`“${each.path}”`, each.field.when, each.scope)),
  ];
  return `${reasons[0] ?? `None of the options of “${slot.path}” applies`}.`;
}

/** The questions that a change brought up, and those that it took away. */
export function visibilityChange(before: Verdict, after: Verdict): { revealed: string[]; hidden: string[] } {
  const was = new Set(questionsOf(before).map(({ path }) => path));
  const is = new Set(questionsOf(after).map(({ path }) => path));
  return {
    revealed: [...is].filter((path) => !was.has(path)),
    hidden: [...was].filter((path) => !is.has(path) && after.slots.has(path)),
  };
}
