/** What a browser keeps of a start: what was drawn, and no answer. */
import { isRecord, type Input } from '../engine/input.ts';
import { isSeed } from '../engine/shuffle.ts';
import type { Answers } from '../engine/submission.ts';
import { draftName } from './draft-store.ts';
import type { LiveForm } from './live-form.ts';

export interface KeptStart {
  start: string;
  answers: Answers;
  seed?: string;
}

const PREFIX = 'askwell:start:';
const HOUR = 60 * 60;

/** Longer than a draft lasts. A form with no drafts is meant for shared devices, and forgets sooner. */
export function secondsRemembered({ drafts }: { drafts?: false }): number {
  return drafts === false ? 2 * HOUR : 8 * 24 * HOUR;
}

/** A start belongs where a draft does: to one form, on one page, under one link. */
export function startName(live: LiveForm): string {
  // A link's secret stays off the device. A part of it tells one link from another.
  return draftName(live)
    .replace(/^askwell:draft:/, PREFIX)
    .replace(/(_(?:edit|resume)=\w{20})\w+/, '$1');
}

/** Any script of the site can write to the storage, and a browser may forbid it. */
export function readStart(name: string): KeptStart | undefined {
  try {
    const { start, answers, seed, expires } = JSON.parse(localStorage.getItem(name)!) as Input;
    if (!isSeed(start) || !isRecord(answers) || !(Number(expires) > Date.now())) return undefined;
    return { start, answers: answers as Answers, seed: isSeed(seed) ? seed : undefined };
  } catch {
    return undefined;
  }
}

/** Keeps a start or, given none, forgets it. Those of any form that have expired go too. */
export function writeStart(live: LiveForm, name: string, kept?: KeptStart): void {
  try {
    for (const other of Object.keys(localStorage))
      if (other === name ? !kept : other.startsWith(PREFIX) && !readStart(other))
        localStorage.removeItem(other);
    const expires = Date.now() + secondsRemembered(live.data.form) * 1000;
    if (kept) localStorage.setItem(name, JSON.stringify({ ...kept, expires }));
  } catch {
    // The server's cookie may still hold it.
  }
}
