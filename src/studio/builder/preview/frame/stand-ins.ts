/** What the real form's script meets in place of the server, the tab's history and the focus. */
import type { Answers, FileReference } from '../../../../engine/submission.ts';
import type { EndingReply, Sending } from '../protocol.ts';

/** An upload that arrives at once, and goes nowhere. */
class LocalUpload {
  upload = {};
  response: { file: FileReference } | undefined;
  onloadend: (() => void) | undefined;
  open = (): void => undefined;
  setRequestHeader = (): void => undefined;
  abort = (): void => undefined;

  send({ name, type, size }: File): void {
    this.response = { file: { id: `preview-${Date.now()}`, name, type, size } };
    setTimeout(() => this.onloadend?.());
  }
}

function emptyStorage(): Pick<Storage, 'getItem' | 'setItem' | 'removeItem'> {
  return { getItem: () => null, setItem: () => undefined, removeItem: () => undefined };
}

/** Moves only this frame. The browser's own way would scroll the builder too. */
export function scrollFrameTo(element: Element, margin = 0): void {
  scrollTo(0, element.getBoundingClientRect().top + scrollY - margin);
}

/** A sandboxed frame may not ask, and a preview has no need of the author's own place. */
const FIXED_POSITION = {
  getCurrentPosition: (found: (position: object) => void) =>
    found({ coords: { latitude: 51.4779, longitude: -0.0015, accuracy: 12 } }),
};

const SAVED_FOR_LATER = {
  url: 'preview',
  expiresAt: 'never',
  html: '<p>A visitor gets a link here, to finish on any device. A preview saves nothing.</p>',
};

export function installStandIns(
  send: (sending: Sending) => Promise<EndingReply>,
  search: (query: string) => Promise<object>,
): void {
  // Only a submit, a page turn and a search get an answer. The rest ask for counts, or have something kept or taken back.
  window.fetch = async (address, { method, body } = {}) => {
    const { pathname, searchParams } = new URL(address as string, location.href);
    if (method === 'POST' && /\/later\/?$/.test(pathname)) return Response.json(SAVED_FOR_LATER);
    if (/\/options\/?$/.test(pathname)) return Response.json(await search(searchParams.toString()));
    const [, operation] = /\/(page|turn)\/?$/.exec(pathname) ?? [];
    if (method !== 'POST' || !operation) return Response.json({});
    const page = operation === 'turn' ? (searchParams.get('page') ?? '') : undefined;
    const answers = JSON.parse(body as string) as Answers;
    return Response.json(await send({ answers, page, seed: searchParams.get('seed') ?? undefined }));
  };
  Object.assign(window, { XMLHttpRequest: LocalUpload });
  Object.defineProperty(navigator, 'geolocation', { value: FIXED_POSITION });
  for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { value: emptyStorage() });
  // A frame's pages would join the tab's history, and Back would no longer leave the builder.
  history.pushState = history.replaceState = () => undefined;

  Element.prototype.scrollIntoView = function (this: Element) {
    // An option comes into view within its own list.
    if (this.role === 'option')
      this.parentElement!.scrollTop +=
        this.getBoundingClientRect().top - this.parentElement!.getBoundingClientRect().top;
    else scrollFrameTo(this);
  };
  const focus = Reflect.get(HTMLElement.prototype, 'focus');
  // The author is typing in the builder while the preview follows.
  HTMLElement.prototype.focus = function (this: HTMLElement, options) {
    if (document.hasFocus()) focus.call(this, options);
  };
}
