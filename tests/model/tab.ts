import type { BrowserContext } from 'playwright-core';
import { vi } from 'vitest';

export const PATIENCE = { timeout: Number(process.env.ASKWELL_MODEL_PATIENCE ?? 20_000), interval: 20 };

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** Runs in the page: scrolls to the visible match of `selector`, with this label if one is given. */
function centreOf(selector: string, label?: string) {
  const target = [...document.querySelectorAll<HTMLInputElement>(selector)]
    .map((each) => (label ? each.labels![0]! : each))
    .find((each) => each.checkVisibility() && (!label || each.innerText.trim() === label));
  if (!target) throw new Error(`Nothing on the screen matches ${selector} ${label ?? ''}`);
  target.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A tab under Chromium's own protocol, as Playwright loses track of a page from the back-forward cache. */
export async function openTab(context: BrowserContext) {
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  const heard = { documents: 0, moves: 0, restored: 0, errors: [] as string[] };
  session.on('Page.frameNavigated', ({ type }) => {
    heard.documents++;
    heard.moves++;
    if (type === 'BackForwardCacheRestore') heard.restored++;
  });
  session.on('Page.navigatedWithinDocument', () => heard.moves++);
  session.on('Runtime.exceptionThrown', ({ exceptionDetails: { exception, text } }) =>
    heard.errors.push(exception?.description ?? text),
  );
  await Promise.all([session.send('Page.enable'), session.send('Runtime.enable')]);

  async function run<Args extends unknown[], Result>(script: (...args: Args) => Result, ...args: Args) {
    const expression = `(${script})(...${JSON.stringify(args)})`;
    const reply = await session.send('Runtime.evaluate', {
      expression,
      returnByValue: true,
      awaitPromise: true,
    });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply.result.value as Awaited<Result>;
  }

  /** Waits in an isolated world, because the page's own runs no callback with scripts off. */
  async function nextFrame() {
    const { frameTree } = await session.send('Page.getFrameTree');
    const world = await session.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
    await session.send('Runtime.evaluate', {
      expression: 'new Promise(requestAnimationFrame)',
      contextId: world.executionContextId,
      awaitPromise: true,
    });
  }

  async function until(event: 'documents' | 'moves', action: () => Promise<unknown>) {
    const before = heard[event];
    await action();
    await vi.waitFor(() => {
      if (heard[event] === before) throw new Error('The browser stayed where it was.');
    }, PATIENCE);
  }

  return {
    heard,
    run,
    /** Does something that loads a page, and waits for that page to start. */
    leaveBy: (action: () => Promise<unknown>) => until('documents', action),
    open: (url: string) => until('documents', () => session.send('Page.navigate', { url })),
    reload: () => until('documents', () => session.send('Page.reload')),
    history: () => session.send('Page.getNavigationHistory'),
    goTo: (entryId: number) => until('moves', () => session.send('Page.navigateToHistoryEntry', { entryId })),
    show: () => page.bringToFront(),
    keyboard: page.keyboard,

    /** Gives a function that makes it a double click, on whatever is under the pointer by then. */
    async click(selector: string, label?: string) {
      // `autofocus` scrolls a page at its first frame, which can come after `load`. A click aimed before then misses.
      await nextFrame();
      const { x, y } = await run(centreOf, selector, label);
      const press = (clickCount: number) =>
        Promise.all(
          (['mousePressed', 'mouseReleased'] as const).map((type) =>
            session.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount }),
          ),
        );
      await press(1);
      return () => press(2);
    },

    async chooseFile(path: string) {
      const { result } = await session.send('Runtime.evaluate', {
        expression: `document.querySelector('[type=file]')`,
      });
      await session.send('DOM.setFileInputFiles', { objectId: result.objectId, files: [path] });
    },
  };
}
