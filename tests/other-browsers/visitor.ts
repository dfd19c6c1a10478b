import { randomUUID } from 'node:crypto';
import { Key, type WebDriver, type WebElement } from 'selenium-webdriver';
import { expect, vi } from 'vitest';
import type { Engine } from '../support/webdriver.ts';

export const PATIENCE = { timeout: 30_000, interval: 25 };

/** Runs in the page: the visible match of `selector` whose text starts with `text`, inside such a group. */
function findByText(selector: string, text: string, group?: string) {
  const among = (scope: ParentNode, wanted: string, start: string) =>
    [...scope.querySelectorAll(wanted)].find(
      (each) =>
        each.checkVisibility() && !each.closest('[aria-hidden]') && each.textContent.trim().startsWith(start),
    );
  const scope = group ? among(document, 'legend', group)?.parentElement : document;
  return scope && among(scope, selector, text);
}

/** Someone who finds things by the words on the screen, and uses the driver's own keys and pointer. */
export function visitorOf(driver: WebDriver, origin: string, engine: Engine, scripts: boolean) {
  const find = (selector: string, text: string, group?: string): Promise<WebElement> =>
    vi.waitFor(async () => {
      const found = await driver.executeScript(findByText, selector, text, group);
      if (!found) throw new Error(`No ${selector} says "${text}". The page says:\n${await visitor.text()}`);
      return found;
    }, PATIENCE);

  const control = async (label: string, group?: string): Promise<WebElement> =>
    driver.executeScript('return arguments[0].control', await find('label', label, group));

  /** A driver aims at whatever part is in view, and can miss a sliver at the window's edge. */
  async function click(element: WebElement) {
    await driver.executeScript(`arguments[0].scrollIntoView({ block: 'center' })`, element);
    await element.click();
  }

  /** `left` marks the page that must have gone. The mark is still there if Back brings that page from a cache. */
  function ready(left = '') {
    const isReady = `return document.readyState === 'complete' && window.mark !== arguments[0]`;
    return expect.poll(() => driver.executeScript(isReady, left), PATIENCE).toBe(true);
  }

  /** A driver's click can return before the next page has begun to load. */
  async function leaveBy(action: () => Promise<unknown>) {
    const mark = randomUUID();
    await driver.executeScript('window.mark = arguments[0]', mark);
    await action();
    await ready(mark);
  }

  const visitor = {
    find,
    control,
    leaveBy,
    open: (path: string) => driver.get(origin + path).then(() => ready()),
    reload: () =>
      driver
        .navigate()
        .refresh()
        .then(() => ready()),
    back: () =>
      driver
        .navigate()
        .back()
        .then(() => ready()),
    text: (): Promise<string> => driver.executeScript('return document.body.innerText'),
    /** Of every page of the form, on show or not. */
    allValues: (): Promise<string> =>
      driver.executeScript(`return [...document.querySelectorAll('input')].map((each) => each.value).join()`),
    sees: (text: string) => expect.poll(visitor.text, PATIENCE).toContain(text),
    value: async (label: string, group?: string) => (await control(label, group)).getProperty('value'),
    isTicked: async (label: string, group?: string) => (await control(label, group)).isSelected(),
    tick: async (label: string, group?: string) => click(await find('label', label, group)),

    async type(label: string, text: string, group?: string) {
      const box = await control(label, group);
      // Apart, as Firefox's driver holds Control down until the end of a call.
      if (await box.getProperty('value')) await box.sendKeys(Key.CONTROL, 'a');
      await box.sendKeys(text.replaceAll('\n', Key.RETURN));
    },

    /** `parts` are in the order of en-US, and before noon. With scripts off, the control takes text. */
    async typeMoment(label: string, value: string, parts: string[]) {
      // Firefox's driver takes a date or a time as its value, and presses keys only for the two together.
      const inFirefox = value.includes('T') ? `${parts.join('')}A` : value;
      const inPicker = engine === 'Firefox' ? inFirefox : parts.join(Key.TAB);
      await (await control(label)).sendKeys(scripts ? inPicker : value.replace('T', ' '));
    },

    select: async (label: string, option: string) => (await control(label)).sendKeys(option),
    upload: async (label: string, path: string) => (await control(label)).sendKeys(path),

    /** With scripts off, every button loads a page. */
    async press(name: string, { group = undefined as string | undefined, leaves = !scripts } = {}) {
      const button = await find('button,a', name, group);
      await (leaves ? leaveBy(() => click(button)) : click(button));
    },

    problems: (): Promise<string[]> =>
      driver.executeScript(`return [...document.querySelectorAll('[role=alert] a')].map((a) => a.innerText)`),
  };
  return visitor;
}

export type Visitor = ReturnType<typeof visitorOf>;
