import { placeOf, type Option } from '../engine/form.ts';
import { isSlotOnPage } from '../engine/paging.ts';
import { applies, type Slot, type Verdict } from '../engine/verdict.ts';
import { CssLogic } from './css-logic.ts';
import { meterIn } from '../markup/instance-cost.ts';
import { quoted, type Condition } from './selector.ts';

/** How a page shows and hides its questions until the island starts, or with no island at all. */
export interface Visibility {
  /** Rules for the conditions that follow choices on this page. */
  css: string;
  /**
   * What this page hides by attribute, so that the next post can tell a new question from a skipped one.
   * A path after `!` is the reverse: a field that stays on show whatever is typed.
   */
  unseen: string[];
  isHidden: (slot: Slot, option?: string) => boolean;
}

function nameOf({ path, field }: Slot, option?: string): string {
  return option === undefined ? path : `${path}:${placeOf(field.options!, option)}`;
}

export function visibilityOf(verdict: Verdict, page: number): Visibility {
  const logic = new CssLogic(page);
  const root = `[data-askwell=${quoted(verdict.localised.form.handle)}]:not(:defined)`;
  const selectors: string[] = [];
  const hidden = new Set<string>();
  const unseen: string[] = [];

  function settle(slot: Slot, condition: Condition | undefined, option?: Option): void {
    meterIn(slot.scope)?.wrote(slot.path + String(condition));
    if (typeof condition === 'string') {
      const value = `[value=${quoted(option?.value ?? '')}]`;
      const part = option ? ` :is(label:has(${value}),option${value})` : '';
      selectors.push(`${root}:not(${condition}) [data-field=${quoted(slot.path)}]${part}`);
    } else if (!applies(option ?? slot.field, slot.scope)) {
      hidden.add(nameOf(slot, option?.value));
      if (slot.page === page) unseen.push(nameOf(slot, option?.value));
    } else if (condition === undefined && !option && slot.page === page) unseen.push(`!${slot.path}`);
  }

  for (const slot of verdict.slots.values()) {
    const isHere = slot.page === page && isSlotOnPage(slot);
    const { field, scope, hiddenOptions } = slot;
    if (field.when) settle(slot, isHere ? logic.of(field, scope) : undefined);
    if (!hiddenOptions) continue;
    for (const option of field.options!)
      if (option.when) settle(slot, isHere ? logic.of(option, scope) : undefined, option);
    const offered = isHere ? logic.anyOption(slot) : hiddenOptions.length < field.options!.length;
    if (typeof offered === 'string') settle(slot, offered);
    else if (!offered) hidden.add(slot.path);
  }
  return {
    css: selectors.length ? `${selectors.join()}{display:none}` : '',
    unseen,
    isHidden: (slot, option) =>
      (option === undefined || !!slot.hiddenOptions) && hidden.has(nameOf(slot, option)),
  };
}
