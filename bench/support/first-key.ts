import type { Browser } from 'playwright-core';
import { newPage } from '../../tests/support/browser.ts';

const PHONE = {
  viewport: { width: 412, height: 823 },
  deviceScaleFactor: 1.75,
  isMobile: true,
  hasTouch: true,
};
const NETWORK = {
  offline: false,
  latency: 150,
  downloadThroughput: 1_600_000 / 8,
  uploadThroughput: 750_000 / 8,
};
const CPU_SLOWDOWN = 4;
const KEY = 'a';

export interface Visit {
  /** From the start of the navigation to the end of the frame that shows the key. */
  milliseconds: number;
  /** The sum of all layout shifts, even those that the key press would excuse. */
  shift: number;
  /** Whether the key is still there once the page has loaded. A late render may wipe it. */
  isKept: boolean;
}

declare const askForKey: (payload: string) => void;
declare const window: Window & { finishVisit(): Promise<Omit<Visit, 'isKept'> & { text: string }> };

/** Runs in the page, before its own code. It focuses the first text input in the first frame that shows it. */
function watch(): void {
  const afterFrame = (): Promise<number> =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      requestAnimationFrame(() => port2.postMessage(0));
    });
  const firstInput = (): HTMLInputElement | null =>
    document.querySelector('input[type=text], input:not([type])');

  let shift = 0;
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) shift += (entry as PerformanceEntry & { value: number }).value;
  }).observe({ type: 'layout-shift', buffered: true });

  const shown = new Promise<number>((resolve) =>
    addEventListener('input', () => resolve(afterFrame()), true),
  );
  void (async () => {
    do await afterFrame();
    while (!firstInput()?.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
    firstInput()!.focus();
    askForKey('');
  })();

  window.finishVisit = async () => {
    const milliseconds = await shown;
    await afterFrame();
    return { milliseconds, shift, text: firstInput()!.value };
  };
}

/** One throttled visit with a cold cache, in which a key is pressed as soon as there is an input to take it. */
export async function visit(browser: Browser, url: string): Promise<Visit> {
  const page = await newPage(browser, PHONE);
  const session = await page.context().newCDPSession(page);
  await page.addInitScript(watch);
  await session.send('Runtime.enable');
  await session.send('Runtime.addBinding', { name: 'askForKey' });
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', NETWORK);
  await session.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  const pressed = new Promise((resolve, reject) => {
    session.once('Runtime.bindingCalled', () => resolve(page.keyboard.press(KEY)));
    setTimeout(() => reject(new Error(`${url} showed no text input.`)), 120_000).unref();
  });
  await Promise.all([pressed, page.goto(url, { waitUntil: 'networkidle', timeout: 120_000 })]);
  await page.waitForFunction(() => !document.querySelector(':not(:defined)'));
  const { text, ...result } = await (await page.waitForFunction(() => window.finishVisit())).jsonValue();
  await page.close();
  return { ...result, isKept: text === KEY };
}
