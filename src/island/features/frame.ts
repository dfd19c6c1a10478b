/** Askwell's own page inside a frame. A script apart, because the thanks page has no island. */
import { adoptStyle } from '../adopt-style.ts';

/** The page that holds the frame answers `ready` with `hello`, and then hears the rest. */
export interface FrameMessage {
  askwell: 'ready' | 'hello' | 'size' | 'leave';
  height?: number;
  /** How far down the frame is the thing that the person should now see. */
  reveal?: number;
  address?: string;
}

const CSS = `
  html.aw-document { background: var(--_surface) }
  html.aw-document body { max-width: none; margin: 0 }
  html.aw-document .aw { border-radius: 0; box-shadow: none }`;
const STEP_START = '.aw-step-title,.aw-progress';
/** What takes the focus when the page changes. */
const HEADLINES = `${STEP_START},.aw-summary,.aw-thanks,dialog h2`;

export function joinParent(origins: string[]): void {
  if (parent === window) return;
  adoptStyle(CSS);
  const page = document.documentElement;
  let parentOrigin: string | undefined;

  function tell(message: FrameMessage): void {
    if (parentOrigin) parent.postMessage(message, parentOrigin);
  }

  function tellSize(reveal?: number): void {
    // Not `scrollHeight`, which is never less than the frame.
    tell({ askwell: 'size', height: Math.ceil(page.getBoundingClientRect().height), reveal });
  }

  function revealFocus(): void {
    const focused = document.activeElement!;
    const box = focused.closest('.aw-field') ?? focused;
    tellSize(focused.matches(STEP_START) ? 0 : box.getBoundingClientRect().top + scrollY);
  }

  addEventListener('message', ({ source, origin, data }: MessageEvent<FrameMessage | null>) => {
    if (source !== parent || data?.askwell !== 'hello') return;
    if (origin === location.origin || origins.includes(origin)) parentOrigin = origin;
    tellSize();
  });
  // It says nothing, so any parent may hear it.
  parent.postMessage({ askwell: 'ready' } satisfies FrameMessage, '*');
  new ResizeObserver(() => tellSize()).observe(page);

  // The browser's own scrolling comes before the frame has its new height.
  addEventListener('focusin', ({ target }) => {
    if ((target as Element).matches(HEADLINES)) setTimeout(revealFocus);
  });
  // Other sites may refuse to be framed, and the answers so far should stay.
  addEventListener('click', (event) => {
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    if (link?.host && link.host !== location.host) link.target = '_blank';
  });
  addEventListener('askwell:leave', (event) => {
    const address = new URL((event as CustomEvent<string>).detail, location.href).href;
    // The parent can always leave. A frame may take it along only after a click, and otherwise goes alone.
    tell({ askwell: 'leave', address });
    if (parentOrigin || open(address, '_top')) event.preventDefault();
  });
}
