/** A post that is sent again, by a double click, a reload or Back, gets the first one's reply and does nothing. */
import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../errors/refusal.ts';
import { claimSealed, dropSealed, fillSealed, readSealed } from '../store/sealed-values.ts';
import { ONCE_FIELD } from './controls.ts';
import type { Route, Visit } from './route.ts';

const KEPT_SECONDS = 24 * 60 * 60;
const PATIENCE_MS = 30_000;
const POLL_MS = 50;

type KeptHeaders = [name: string, value: string][];

/** The fields are part of it, so a form that is changed after Back makes a new post. */
function keyOf({ request, body, file }: Visit): string | undefined {
  const mark = body.get(ONCE_FIELD) ?? '';
  if (!/^[\da-f]{64}$/.test(mark)) return undefined;
  const { pathname, search } = new URL(request.url);
  const fields = `${pathname}${search} ${body.toString()} ${file?.name ?? ''}\n`;
  return createHmac('sha256', mark)
    .update(fields)
    .update(file?.bytes ?? '')
    .digest('hex');
}

export function isMarked(visit: Visit): boolean {
  return keyOf(visit) !== undefined;
}

/** The reply to the same post, if one came before. It waits for one that is under way on any instance. */
export async function earlierReply(visit: Visit): Promise<Response | undefined> {
  const key = keyOf(visit);
  if (!key) return undefined;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end;) {
    const kept = await readSealed(visit.services.store.db, key);
    if (!kept) return undefined;
    if (kept.value) return new Response(null, { status: 303, headers: kept.value as KeptHeaders });
    await sleep(POLL_MS);
  }
  throw new Refusal(
    409,
    'This was sent before, and that try has not finished. Open the page afresh to see whether it was done.',
  );
}

/** For a public route, which must admit a stranger's post before that may write to the store. */
export async function runOnce(visit: Visit, handle: () => Response | Promise<Response>): Promise<Response> {
  const { db } = visit.services.store;
  const key = keyOf(visit);
  if (!key) return handle();
  while (!(await claimSealed(db, key, KEPT_SECONDS))) {
    const earlier = await earlierReply(visit);
    if (earlier) return earlier;
  }
  let response: Response | undefined;
  try {
    return (response = await handle());
  } finally {
    const noted = response?.status === 303 ? fillSealed(db, key, [...response.headers]) : dropSealed(db, key);
    // The reply is true even so. The claim stays, so a repeat is refused and not done again.
    await noted.catch((err: unknown) =>
      visit.services.log.error({ err }, 'The outcome of a post was not kept'),
    );
  }
}

/**
 * For a post that makes or ends something. Its form holds `onceField()`, as `postButton` and `cardForm` do.
 * The handler redirects when it has acted; any other outcome says that it has not, so the post may come again.
 */
export function once(route: Route): Route {
  return { ...route, isOnce: true, handle: (visit) => runOnce(visit, () => route.handle(visit)) };
}
