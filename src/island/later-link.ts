/** The link under which the server keeps a page's answers for later. */
import { actionFor } from '../engine/action.ts';
import { BASE_PARAMETER, RESUME_PARAMETER } from '../engine/back-links.ts';
import { TRAP } from '../engine/trap.ts';
import { setInAction } from './action-query.ts';
import { askServer, type Refused } from './ask-server.ts';
import { readControls } from './controls.ts';
import type { LiveForm } from './live-form.ts';

interface Saved {
  resume: string;
  url: string;
  expiresAt: string;
  html: string;
}

export type Reply = Partial<Saved> & Refused;

const TIMEOUT_MS = 30_000;
/** A browser lets a request outlive its page only up to 64 KiB. */
const KEPT_ALIVE_CHARACTERS = 16_000;

function request({ data }: LiveForm, init?: RequestInit, query = ''): Promise<Reply> {
  return askServer<Saved>(actionFor(data.action, 'later') + query, TIMEOUT_MS, init);
}

/** What a plain post would carry: the answers as typed, and where the person is. */
export function bodyOf({ root, steps, channel }: LiveForm): string {
  const carried = (name: string): string | undefined =>
    root.querySelector<HTMLInputElement>(`input[name=${name}]`)?.value;
  return JSON.stringify({
    ...readControls(root),
    _step: String(steps?.current ?? 0),
    _link: carried('_link') ?? location.search.slice(1),
    _assisted: channel ?? carried('_assisted'),
    [TRAP]: carried(TRAP),
  });
}

export interface LaterLink {
  /** Absent until the first save. */
  secret?: string;
  /** The body that was last saved. */
  saved?: string;
  /** Another device has saved or sent since. A save that the person asks for clears this. */
  isOvertaken?: boolean;
  /** Told of a secret that a save has brought. */
  onMade?: (secret: string) => void;
  /** Makes the form's posts name this link, or none. */
  use(secret?: string): void;
  read(): Promise<Reply>;
  /** With `isWanted`, nobody has asked for this save, so it does not replace another device's. */
  save(isWanted?: (body: string) => boolean): Promise<Reply>;
}

export function laterLink(live: LiveForm): LaterLink {
  let base = live.data.back?.base;
  /** Saves go one at a time, so that the first makes the link and the rest keep it. */
  let queue = Promise.resolve<Reply>({});

  async function send(isWanted?: (body: string) => boolean): Promise<Reply> {
    const { key } = live;
    const body = bodyOf(live);
    if (isWanted?.(body) === false) return {};
    const headers = { 'Content-Type': 'application/json' };
    const keepalive = body.length < KEPT_ALIVE_CHARACTERS;
    const guard = isWanted && base ? `&${BASE_PARAMETER}=${base}` : '';
    const reply = await request(live, { method: 'POST', headers, body, keepalive }, guard);
    if (!reply.resume || key !== live.key || live.sent) return reply;
    [link.saved, link.isOvertaken, base] = [body, false, reply.expiresAt];
    if (reply.resume !== link.secret) {
      link.use(reply.resume);
      link.onMade?.(reply.resume);
    }
    return reply;
  }

  const link: LaterLink = {
    secret: live.data.back?.secret,
    use(secret) {
      link.secret = secret;
      setInAction(live, RESUME_PARAMETER, secret);
    },
    read: () => request(live),
    save: (isWanted) => (queue = queue.then(() => send(isWanted))),
  };
  return link;
}
