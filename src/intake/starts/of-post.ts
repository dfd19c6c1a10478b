/** Gives a post its start, and with it the values that the server chose. */
import { randomUUID } from 'node:crypto';
import { assigns } from '../../engine/drawn.ts';
import { newSeed } from '../../engine/shuffle.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';
import { hashSecret } from '../../store/secrets.ts';
import type { Post, Start } from '../post.ts';
import { retryKeyOf } from '../retry-key.ts';
import { drawStart, findStart } from './start.ts';

export function startSpent(): Refusal {
  return new Refusal(409, 'This start has served a response with other answers; ask for a new start.', {
    notice: 'alreadySent',
  });
}

export function isStartSpent({ status, details }: Refusal): boolean {
  return status === 409 && details.notice === 'alreadySent';
}

/** A new draw might store the answers under a condition that the person never saw. */
export function startUnknown(): Refusal {
  const message = 'This form has no such start, or it has expired; ask for a new start, or leave it out.';
  return new Refusal(409, message, { notice: 'startLost' });
}

export function giveStart(post: Post, start: Start): void {
  post.start = start;
  if (post.localised.assigned) post.localised = { ...post.localised, assigned: start.assigned };
}

/** Looks up the start that a post names. A form that assigns nothing does without one that is unknown. */
export async function readStart(services: Services, post: Post, goesOn = true): Promise<void> {
  const { start: secret } = post.declared;
  if (secret === undefined) return;
  const start = await findStart(services, post, secret, goesOn);
  if (start) giveStart(post, start);
  else if (assigns(post.definition)) throw startUnknown();
}

async function submitWithStart<Result>(
  services: Services,
  post: Post,
  submit: () => Promise<Result>,
): Promise<Result> {
  // A retry keeps the values that were stored.
  if (post.firstTry) post.start ??= await findStart(services, post, post.declared.start, false);
  else await readStart(services, post, false);
  if (post.start || post.firstTry || !assigns(post.definition)) return submit();
  const id = hashSecret(`${post.formId} ${retryKeyOf(post) ?? randomUUID()}`);
  giveStart(post, await drawStart(services, post, { id, seed: newSeed() }));
  try {
    return await submit();
  } catch (error) {
    // Failing that, the hold runs out.
    await services.store.releaseStart(id).catch(() => undefined);
    throw error;
  }
}

/**
 * Runs a submit with its start. One that names none is assigned through a start of its own, which holds its values
 * until it is stored or refused. Tries under one key share that start, so they are judged alike even when they race.
 */
export function withStart<Result>(
  services: Services,
  post: Post,
  submit: () => Promise<Result>,
): Promise<Result> {
  const needsStart = !post.editing && (post.declared.start !== undefined || assigns(post.definition));
  return needsStart ? submitWithStart(services, post, submit) : submit();
}

/** Whole seconds since the start. Instances' clocks may differ a little. */
export function durationOf({ start }: Post): number | undefined {
  if (!start?.startedAt) return undefined;
  return Math.max(0, Math.floor((Date.now() - Date.parse(start.startedAt)) / 1000));
}
