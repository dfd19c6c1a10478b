/** What the endings and the receipts offer for responses that are not complete. */
import type { VNode } from 'preact';
import { counted } from '../../../i18n/counted.ts';
import { pageData, show, useBuilder, useLocale } from '../state.ts';
import { builtInWords } from '../translations/texts.ts';
import { afterRender } from '../ui/after-render.ts';
import { Button } from '../ui/button.tsx';
import { listOf } from '../values.ts';
import { conditionFor, outcomesWithoutWords } from './rules/outcomes.ts';

const BUILT_IN = new Map([
  ['waiting', 'thanksWaiting'],
  ['over_quota', 'thanksOverQuota'],
  ['cancelled', 'thanksCancelled'],
]);

interface OutcomeAddersProps {
  list: 'thanks' | 'receipt';
  noun: string;
  /** `builtIn` is what those people have read until now. */
  onAdd: (when: string, builtIn: string) => void;
}

export function OutcomeAdders({ list, noun, onAdd }: OutcomeAddersProps): VNode {
  const form = useBuilder(({ value }) => value);
  const locale = useLocale();
  const wordsFor = (name?: string): string =>
    builtInWords(pageData.format, name, locale) ?? builtInWords(pageData.format, name, 'en') ?? '';
  // Nobody is mailed about a full quota, unless the author asks for that in a condition.
  const offered = outcomesWithoutWords(form, list).filter(
    ({ value }) => list === 'thanks' || value !== 'over_quota',
  );
  return (
    <>
      {offered.map((outcome) => (
        <Button
          key={outcome.value}
          label={`Add ${noun} for ${outcome.who}`}
          icon="plus"
          onClick={() => onAdd(conditionFor(outcome), wordsFor(BUILT_IN.get(outcome.value)))}
        />
      ))}
    </>
  );
}

function openScreenOuts(): void {
  show({ view: 'settings', isPaneOpen: false });
  afterRender(() => {
    const setting = document.querySelector<HTMLElement>('[data-setting="screenOut"]');
    setting?.scrollIntoView({ block: 'start' });
    setting?.querySelector<HTMLElement>('button, select')?.focus({ preventScroll: true });
  });
}

/** Screen-outs and quotas are under Settings, but whoever reads the endings should know of them. */
export function EarlyEndings(): VNode | null {
  const words = useBuilder(({ value }) =>
    Object.entries({ 'screen-out': listOf(value.screenOut).length, quota: listOf(value.quotas).length })
      .flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []))
      .join(' and '),
  );
  if (!words) return null;
  return (
    <p class="b-hint b-early">
      {words} can end the form earlier.
      <Button label="Show them" kind="quiet" onClick={openScreenOuts} />
    </p>
  );
}
