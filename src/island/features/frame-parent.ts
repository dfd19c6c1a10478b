/** `embed.js`, for a page that holds forms in frames. It may be on any origin. */
import { element } from '../element.ts';
import type { FrameMessage } from './frame.ts';

/** What must show below a point for it to count as in view, and the space left above it. */
const ROOM_BELOW = 120;
const ROOM_ABOVE = 16;

function resize(frame: HTMLIFrameElement, height: number): void {
  const isBorderBox = getComputedStyle(frame).boxSizing === 'border-box';
  frame.style.height = `${height + (isBorderBox ? frame.offsetHeight - frame.clientHeight : 0)}px`;
}

function bringIntoView(frame: HTMLIFrameElement, offset: number): void {
  const top = frame.getBoundingClientRect().top + offset;
  if (top >= 0 && top <= innerHeight - ROOM_BELOW) return;
  // Unlike `scrollBy`, this serves a scrolling panel too, and minds the page's `scroll-padding`.
  const { scrollMarginTop } = frame.style;
  frame.style.scrollMarginTop = `${ROOM_ABOVE - offset}px`;
  frame.scrollIntoView();
  frame.style.scrollMarginTop = scrollMarginTop;
}

function leave(frame: HTMLIFrameElement, address = ''): void {
  const event = new CustomEvent('askwell:leave', { detail: address, bubbles: true, cancelable: true });
  if (/^https?:/.test(address) && frame.dispatchEvent(event)) location.assign(address);
}

/** `frameScript` is the file of the frame's side, beside this one. */
export function followFrames(frameScript: string): void {
  const home = new URL((document.currentScript as HTMLScriptElement).src);
  const frames = (): HTMLIFrameElement[] =>
    [...document.querySelectorAll('iframe')].filter(({ src }) => `${src}/`.startsWith(`${home.origin}/`));

  function greet(frame: HTMLIFrameElement): void {
    // A form without `origins` has no such script, and only a page of its own origin can frame it.
    const page = frame.contentDocument;
    if (page?.querySelector('.aw-document') && !page.querySelector('script[src*="/frame."]'))
      page.head.append(element('script', { type: 'module', src: new URL(frameScript, home).href }));
    // To any origin, because it says nothing and a frame that has yet to load has this page's.
    frame.contentWindow?.postMessage({ askwell: 'hello' } satisfies FrameMessage, '*');
  }

  // The snippet may be on the page more than once.
  const started = globalThis as Record<symbol, true | undefined>;
  const key = Symbol.for(`askwell.embed ${home.origin}`);
  if (started[key]) return;
  started[key] = true;

  addEventListener('message', ({ source, origin, data }: MessageEvent<FrameMessage | null>) => {
    const frame = origin === home.origin && frames().find(({ contentWindow }) => contentWindow === source);
    if (!frame || !data) return;
    if (data.askwell === 'ready') greet(frame);
    if (data.askwell === 'leave') leave(frame, data.address);
    // A hidden frame measures nothing.
    if (data.askwell !== 'size' || !data.height) return;
    resize(frame, data.height);
    if (data.reveal !== undefined) bringIntoView(frame, data.reveal);
  });
  const greetIfLoaded = ({ target }: Event): void =>
    frames()
      .filter((frame) => frame === target)
      .forEach(greet);
  document.addEventListener('load', greetIfLoaded, { capture: true });
  frames().forEach(greet);
}
