/** "Finish later": what was typed is kept as it is, whether or not it is valid. */
import { hash } from 'node:crypto';
import type { Addressing } from '../../config/urls.ts';
import { withoutBackLinks } from '../../engine/back-links.ts';
import { fieldsOf, type Definition } from '../../engine/form.ts';
import type { Input } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { Refusal, storeDown } from '../../errors/refusal.ts';
import type { Carried } from '../../render/state.ts';
import type { Services } from '../../services/services.ts';
import { findSaved, saveAnswers } from '../../store/coming-back/saved-answers.ts';
import { handleIn } from '../../store/forms/id.ts';
import { secondsFromNow } from '../../store/from-now.ts';
import { hashSecret } from '../../store/secrets.ts';
import { whyShut } from '../availability.ts';
import type { Post, Start } from '../post.ts';
import { drawStart, findStart } from '../starts/start.ts';
import { uploadsIn } from '../uploads/references.ts';
import { formGone } from './response.ts';
import { sealedId } from '../../store/sealed-values.ts';
import { handUploadsTo } from '../uploads/marks.ts';

const DAY_SECONDS = 24 * 60 * 60;

/** All that it takes to go on from another device. */
export interface Unfinished extends Pick<Carried, 'link' | 'seed' | 'reviewed' | 'assisted' | 'trap'> {
  input: Input;
  version: string;
  locale: string;
  /** The page's key, since a new version may move it. Absent on the review. */
  page?: string;
  start?: string;
  home?: Addressing;
}

export interface SavedLink {
  secret: string;
  /** It moves on at each save, so it also tells one save from the next. */
  expiresAt: string;
}

export interface Resumed extends SavedLink {
  live: Definition;
  unfinished: Unfinished;
}

export function alreadyFinished(): Refusal {
  return new Refusal(410, 'The answers that were saved under this secret have been sent.', {
    notice: 'laterSent',
  });
}

export function nothingSaved(): Refusal {
  const message = 'No answers are saved under this secret: it is incomplete, or expired long ago.';
  return new Refusal(404, message, { notice: 'laterUnknown' });
}

/** Reads only. */
export async function openSaved({ store, catalogue, log }: Services, secret: string): Promise<Resumed> {
  const found = await findSaved(store.db, secret).catch(storeDown(log));
  if (!found) throw nothingSaved();
  if (found.state === 'sent') throw alreadyFinished();
  if (found.state === 'expired')
    throw new Refusal(410, 'The answers that were saved under this secret have expired.', {
      notice: 'laterExpired',
    });
  const live = catalogue.find(handleIn(found.form));
  if (!live || store.formIdOf(live) !== found.form) throw formGone();
  return { secret, live, expiresAt: found.expiresAt, unfinished: found.value as Unfinished };
}

/** The next person at the device may have used the start up. The saved answers then go on under one that is like it. */
export async function startOfSaved(
  services: Services,
  { live, secret, unfinished }: Resumed,
): Promise<Start | undefined> {
  const form = { formId: services.store.formIdOf(live), definition: live };
  const start = await findStart(services, form, unfinished.start, false);
  if (!start?.isSpent) return start;
  // However often the link is opened, it gets one such start.
  const next = hash('sha256', `${secret} ${start.id}`).slice(0, unfinished.start!.length);
  const like = { id: hashSecret(next), seed: start.seed, assigned: start.assigned };
  const successor = await drawStart(services, form, like);
  if (successor.isSpent) throw alreadyFinished();
  return { ...successor, secret: next };
}

export function whyNoSaving(services: Services, { current, localised, editing }: Post): Refusal | undefined {
  if (editing || !current.resume)
    return new Refusal(403, 'Only a new response to a form with “resume: true” can be finished later.', {
      notice: 'laterFailed',
    });
  return whyShut(services, current, localised.locale);
}

/** Keeps the post's link if that is still open. With `base`, it replaces only the save that gave that `expiresAt`. */
export async function saveForLater(
  services: Services,
  post: Post,
  typed: Input,
  {
    step,
    link = '',
    seed,
    reviewed,
    assisted,
    trap,
    home,
    base,
  }: Carried & { home?: Addressing; base?: string },
): Promise<SavedLink> {
  const { store, settings, log } = services;
  const { form, locale } = post.localised;
  const keys = new Set(fieldsOf(form).map(({ key }) => key));
  const input = Object.fromEntries(Object.entries(typed).filter(([key]) => keys.has(key)));
  const unfinished: Unfinished = {
    input,
    version: form.version,
    locale,
    page: form.pages[step ?? 0]?.key,
    link: withoutBackLinks(link),
    seed,
    reviewed,
    assisted,
    trap,
    start: post.start?.secret,
    home,
  };
  const days = Math.min(LIMITS.savedDays, settings.retentionDays || Infinity);
  const expiresAt = secondsFromNow(days * DAY_SECONDS);
  const result = await saveAnswers(store.db, {
    form: post.formId,
    secret: post.resuming,
    base,
    value: unfinished,
    start: post.start?.id,
    uploads: uploadsIn(form, input),
    expiresAt,
  }).catch(storeDown(log));

  switch (result.kind) {
    case 'saved':
      await handUploadsTo(services, post, sealedId(result.secret));
      return { secret: result.secret, expiresAt };
    case 'sent':
      throw alreadyFinished();
    case 'stale':
      throw new Refusal(409, 'Other answers have been saved under this secret since.', {
        notice: 'laterElsewhere',
      });
    case 'full':
      log.warn({ form: form.handle }, 'A form holds all the unfinished answers that it may');
      throw new Refusal(
        429,
        'The form holds all the unfinished answers that it may; finish it now, or try later.',
        {
          notice: 'laterFailed',
          headers: { 'Retry-After': '3600' },
        },
      );
  }
}
