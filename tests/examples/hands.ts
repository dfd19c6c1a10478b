import type { Locator, Page } from 'playwright-core';
import { hasFocus } from '../browser/person.ts';

/** One thing that a person does. `of` names the group around the control. */
export type Step = { of?: string } & (
  | { type: string; into: string; /** Where the keys differ from the value, as in a date. */ keys?: string }
  | { tick: string }
  | { pick: string; from: string }
  | { attach: string; to: string }
  | { press: string }
);

export type Hand = (page: Page, step: Step) => Promise<void>;

const MOST_KEY_PRESSES = 60;

const pdf = (name: string) => ({
  name,
  mimeType: 'application/pdf',
  buffer: Buffer.from('%PDF-1.7\n%%EOF\n'),
});

export function controlOf(page: Page, step: Step) {
  const scope = step.of ? page.getByRole('group', { name: step.of }) : page;
  if ('press' in step) return scope.getByRole('button', { name: step.press });
  if ('pick' in step) return scope.getByRole('combobox', { name: step.from });
  if ('tick' in step) {
    const name = { name: step.tick, exact: true };
    return scope.getByRole('radio', name).or(scope.getByRole('checkbox', name));
  }
  return scope.getByLabel('into' in step ? step.into : step.to).filter({ visible: true });
}

export const byPointer: Hand = async (page, step) => {
  const control = controlOf(page, step);
  if ('type' in step) await control.fill(step.type);
  else if ('pick' in step) await control.selectOption({ label: step.pick });
  else if ('attach' in step) await control.setInputFiles(pdf(step.attach));
  else await control.click();
  await page.waitForLoadState();
};

/** Tab goes to the control or, for a radio button, to its group, in which the arrows go on. */
export async function reach(control: Locator) {
  for (let presses = 0; !(await hasFocus(control)); presses++) {
    if (presses === MOST_KEY_PRESSES) throw new Error(`The keyboard does not reach ${control}`);
    const key = await control.evaluate((target: HTMLInputElement) => {
      const focused = document.activeElement as HTMLInputElement;
      if (target.type === 'radio' && focused.name === target.name) return 'ArrowDown';
      return focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? 'Tab' : 'Shift+Tab';
    });
    await control.page().keyboard.press(key);
  }
}

export const byKeyboard: Hand = async (page, step) => {
  // Playwright must be listening for a while before it catches the dialog.
  const chooser = 'attach' in step ? page.waitForEvent('filechooser') : undefined;
  await reach(controlOf(page, step));
  if ('type' in step) await page.keyboard.type(step.keys ?? step.type);
  else if ('pick' in step) await page.keyboard.type(step.pick);
  else await page.keyboard.press('press' in step ? 'Enter' : 'Space');
  if ('attach' in step) await (await chooser!).setFiles(pdf(step.attach));
};
