import type { NumberStyle } from '../engine/localised-form.ts';
import { isRecord, type Input } from '../engine/input.ts';
import { linkQuery } from '../engine/opening.ts';
import type { LiveForm } from './live-form.ts';

export interface SavedAnswers {
  input: Input;
  numbers: NumberStyle;
  step?: number;
  /** Names the response. If the last try did arrive, a send after a reload must not store it again. */
  key: string;
  channel?: 'agent';
  /** Checked by the feature that shuffles. */
  seed?: string;
  expires: number;
}

const PREFIX = 'askwell:draft:';
const LIFE_MS = 7 * 24 * 60 * 60 * 1000;

export const SENT_ITEM = 'askwell:sent';

/** Advertisers add these to a link, and analytics scripts take them out of the address again. */
export const TRACKING = /^utm_|clid$/;

/**
 * A draft belongs to one form, on one page, under one link: a query may name a participant or hold an invitation.
 * All the languages of a page share it.
 */
export function draftName({ root, data, verdict }: LiveForm): string {
  const [copy, embedded] = root.id.split('_');
  const locales = data.form.locales.map((locale) => locale.toLowerCase());
  const folders = location.pathname
    .split('/')
    .filter((part) => part && !locales.includes(part.toLowerCase()));
  const page = embedded === undefined ? '' : `/${folders.join('/')}`;
  const given = [...linkQuery(location.search)];
  const link = new URLSearchParams(given.filter(([name]) => verdict.slots.has(name) || !TRACKING.test(name)));
  link.sort();
  const query = link.size > 0 ? `?${link.toString()}` : '';
  return `${PREFIX}${data.action.replace(/\?.*/, '')}#${copy}${page}${query}`;
}

/** Any script of the site can write to the storage, so what comes out of it is checked. */
function parseDraft(text: string): SavedAnswers | undefined {
  try {
    const { input, numbers, step, key, channel, seed, expires } = JSON.parse(text) as Input;
    const { decimal, group } = numbers as Input;
    const isValid =
      isRecord(input) &&
      // The marks go into a regular expression, and the key into a header.
      [decimal, group].every((mark) => typeof mark === 'string' && /^[^\\[\]^-]?$/.test(mark)) &&
      typeof key === 'string' &&
      /^[\w-]{16,64}$/.test(key) &&
      Number(expires) > Date.now();
    if (!isValid) return undefined;
    return {
      input,
      numbers: numbers as NumberStyle,
      step: Number.isInteger(step) ? (step as number) : 0,
      key,
      channel: channel === 'agent' ? channel : undefined,
      seed: seed as string | undefined,
      expires: Number(expires),
    };
  } catch {
    return undefined;
  }
}

export function readDraft(storage: Storage, name: string): SavedAnswers | undefined {
  return parseDraft(storage.getItem(name) ?? '');
}

/** Says whether there was room for it. */
export function writeDraft(storage: Storage, name: string, draft: Omit<SavedAnswers, 'expires'>): boolean {
  try {
    storage.setItem(name, JSON.stringify({ ...draft, expires: Date.now() + LIFE_MS }));
    return true;
  } catch {
    return false;
  }
}

/** Tells other tabs, which get a `storage` event with the key. Nothing stays in the storage. */
export function announceSent(key: string): void {
  try {
    localStorage.setItem(SENT_ITEM, key);
    localStorage.removeItem(SENT_ITEM);
  } catch {
    // With no room for a draft, no other tab can have resumed this response.
  }
}

/** Removes every form's expired and damaged drafts. */
export function sweepDrafts(storage: Storage): void {
  for (const name of Object.keys(storage)) {
    if (name.startsWith(PREFIX) && !readDraft(storage, name)) storage.removeItem(name);
  }
}
