import { expect, test } from 'vitest';
import { gather, type NamedValue } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import { localise } from '../../src/i18n/localise.ts';
import { formDocument } from '../../src/render/document.ts';
import { situationOf } from '../../src/render/form.ts';
import { pageEngine } from '../../src/intake/paging/engine.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { siteOf } from './app.ts';
import { diceOf, generateForm } from './generate.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';

/** Runs in the page. Sets every choice, hidden ones too, as earlier clicks may have left them. */
function tryChoices(rounds: number[][]) {
  const all = <T extends Element>(selector: string) => [...document.querySelectorAll<T>(selector)];
  const pathOf = (element: Element) => element.closest<HTMLElement>('[data-field]')!.dataset.field!;
  return rounds.map((throws) => {
    const next = () => throws.pop()!;
    for (const box of all<HTMLInputElement>('[type=radio], [type=checkbox]')) box.checked = next() < 5;
    for (const list of all<HTMLSelectElement>('select')) list.selectedIndex = next() % list.length;
    const options = all<HTMLInputElement>('option:not([value=""]), [type=radio], [type=checkbox]');
    return {
      entries: [...new FormData(document.forms[0])],
      fields: all('[data-field]')
        .filter((box) => box.checkVisibility())
        .map(pathOf),
      hiddenOptions: options
        .filter((option) => getComputedStyle(option.closest('option, label')!).display === 'none')
        .map((option) => `${pathOf(option)} ${option.value}`),
    };
  });
}

test('with scripts off, the compiled rules show what the engine shows', async () => {
  const page = await newPage(await launchBrowser(), { scripts: false });
  const outcomes = new Set<string>();
  for (let seed = 0; seed < 40; seed++) {
    const dice = diceOf(`css ${seed}`);
    const form = generateForm(dice, 'choices', true);
    const localised = localise(form);
    // A rule too long to compile waits for a round trip, which channels.test.ts covers.
    if (situationOf(localised, {}).unseen.length > 0) continue;
    await page.setContent(formDocument(siteOf([form]), form, 'en'));
    const controls = await page.locator('input, select').count();
    const rounds = dice.times(12, 12, () => dice.times(controls, controls, () => dice.below(12)));
    for (const seen of await page.evaluate(tryChoices, rounds)) {
      const verdict = judge(pageEngine(0, SERVER_ENGINE), localised, gather(seen.entries as NamedValue[]));
      // CSS follows the ticks of a half-filled required matrix, which to the engine is not yet an answer.
      if (verdict.faults.some(({ code }) => code === 'rows')) continue;
      const slots = [...verdict.slots.values()];
      const hidden = slots.flatMap(({ path, hiddenOptions = [] }) =>
        hiddenOptions.map((value) => `${path} ${value}`),
      );
      const where = `seed ${seed}: ${JSON.stringify(seen.entries)}`;
      expect(seen.fields, where).toEqual(slots.filter(({ shown }) => shown).map(({ path }) => path));
      expect(seen.hiddenOptions, where).toEqual(hidden);
      outcomes.add(`${seed} ${seen.fields.join()} ${hidden.join()}`);
    }
  }
  expect(outcomes.size).toBeGreaterThan(100);
});
