/** A start is the server's one identity of a response in progress. It has what was drawn, and when. */
import { randomBytes } from 'node:crypto';
import { factorsOf, isDue } from '../../engine/factors.ts';
import { onceEach } from '../../engine/once-each.ts';
import { newSeed } from '../../engine/shuffle.ts';
import { storeDown } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';
import { groupCommit } from '../../store/group-commit.ts';
import { hashSecret } from '../../store/secrets.ts';
import { HELD_MS, type WantedStart } from '../../store/starts/draw.ts';
import type { StoredStart } from '../../store/starts/rows.ts';
import type { Store } from '../../store/store.ts';
import type { Post, Start } from '../post.ts';

type StartServices = Pick<Services, 'store' | 'log'>;
export type StartedForm = Pick<Post, 'formId' | 'definition'>;

const SECRET_BYTES = 16;
/** A start that is in use is written no more often than this. */
const REFRESH_MS = HELD_MS / 5;

/** Starts that arrive together share one commit. */
const queueOf = onceEach((store: Store) => groupCommit(store.drawStarts));

export function drawStart(
  { store, log }: StartServices,
  { formId, definition }: StartedForm,
  wanted: Omit<WantedStart, 'form' | 'factors'>,
): Promise<StoredStart> {
  const start = { ...wanted, form: formId, factors: factorsOf(definition) };
  return queueOf(store).add(start).catch(storeDown(log));
}

export function isStartSecret(text: string | undefined): text is string {
  return text !== undefined && /^[\da-f]{32}$/.test(text);
}

/** Without `startedAt`, its response gets no duration. */
export async function beginStart(
  services: StartServices,
  form: StartedForm,
  { seed = newSeed(), startedAt, assigned }: Partial<StoredStart>,
): Promise<Start> {
  const secret = randomBytes(SECRET_BYTES).toString('hex');
  const id = hashSecret(secret);
  return { ...(await drawStart(services, form, { id, seed, startedAt, assigned })), secret };
}

/** The form's start with this secret. `goesOn` says that the person is still answering, which keeps it fresh. */
export async function findStart(
  services: StartServices,
  form: StartedForm,
  secret: string | undefined,
  goesOn = true,
): Promise<Start | undefined> {
  if (!isStartSecret(secret)) return undefined;
  const found = await services.store.getStart(form.formId, hashSecret(secret)).catch(storeDown(services.log));
  if (!found) return undefined;
  const isStale = goesOn && Date.now() - Date.parse(found.seenAt) > REFRESH_MS;
  const lacksValue = factorsOf(form.definition).some((factor) => isDue(factor, found.assigned));
  const isWritten = !found.isSpent && (isStale || lacksValue);
  return { ...(isWritten ? await drawStart(services, form, found) : found), secret };
}
