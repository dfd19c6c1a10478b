import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Fault } from '../engine/faults.ts';
import { hasContent, listOf, type Input } from '../engine/input.ts';
import type { Progress } from '../engine/paging.ts';
import { LIMITS } from '../engine/limits.ts';
import { TRAP } from '../engine/trap.ts';
import type { Holder, Vacancies } from '../engine/vacancies.ts';
import type { Meter } from '../engine/verdict.ts';
import type { PostResult } from './linked-data.ts';
import type { Addressing } from '../config/urls.ts';
import type { Answers } from '../engine/submission.ts';
import type { BackState } from './back-state.ts';

/** What travels in the form between plain posts, so that any server can take the next step. */
export interface Carried extends Partial<Progress> {
  /** Tells this person's resend from another person's equal answers. */
  attempt?: string;
  /** The query of the link that opened the form. */
  link?: string;
  /** Keeps a shuffle in one order. It alone travels in the form's address, as it does from the island. */
  seed?: string;
  /** An agent gave some of the answers. */
  assisted?: boolean;
  /** See `Visibility`. */
  unseen?: string[];
  /** What the honeypot holds, unless it is blank. */
  trap?: string;
}

/** What a round trip brings back. The prerendered page has none of it. */
export interface FormState extends Carried {
  input?: Input;
  /** The static site that the person came from. Its `base` starts with its origin. */
  home?: Addressing;
  faults?: Fault[];
  /** A problem that belongs to no field. */
  notice?: string;
  /** For an agent, what became of the post. */
  outcome?: PostResult;
  /** What is left, where the form has places. */
  places?: Vacancies;
  /** The stored response that this page changes, whose places are its own. */
  held?: Holder;
  /** Not a problem: the page has more on it than before. */
  hasMore?: boolean;
  /** A field's path, an instance's, or `true` for the step itself. */
  focus?: string | true;
  /** Stops the render of a page that would be too large. */
  meter?: Meter;
  /** The secret of the response's start. Like the seed, it travels in the form's address. */
  start?: string;
  /** What the server chose. Given without `start`, as for an edit or a preview, the page asks for no start. */
  assigned?: Answers;
  /** The attempt of a view that answers no post, where the server made that view for one browser. */
  opened?: string;
  back?: BackState;
  /** Why the link can store nothing. It takes the form's place, unless the script finds that it has a retry to make. */
  usedLink?: string;
  /** See `viewMark`. */
  view?: string;
}

export function hasProblem({ faults = [], notice }: FormState): boolean {
  return faults.length > 0 || notice !== undefined;
}

/** No field's key can start with `_`. */
export function carriedInputs({
  step,
  reviewed,
  attempt,
  link,
  assisted,
  unseen,
  opened,
}: FormState): Element[] {
  const values = {
    step,
    reviewed: reviewed ? 1 : undefined,
    attempt: attempt ?? opened,
    link,
    assisted: assisted ? 1 : undefined,
    unseen: unseen?.join(' ') || undefined,
  };
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : h('input', { type: 'hidden', name: `_${name}`, value: String(value) }),
  );
}

/**
 * On Back, a browser refills a form that it takes for the same one, going by the names of its first controls.
 * This one goes first, so that answers return only to the view that they were typed in. It is not posted.
 */
export function viewMark({ view }: FormState): Element | undefined {
  return view ? h('input', { type: 'hidden', name: `_view-${view}`, disabled: true }) : undefined;
}

/** Hidden, so that no keyboard, screen reader or browser's autofill meets it. */
export function trapControls({ trap }: Carried, isTool: boolean): Element[] {
  const input = h('input', { type: 'text', name: TRAP, value: trap, hidden: true });
  // Chromium neither offers nor fills a name that two kinds of control share.
  return isTool ? [input, h('button', { type: 'button', name: TRAP, hidden: true })] : [input];
}

export function splitCarried(posted: Input): { input: Input; carried: Carried; intent: string } {
  const {
    _step,
    _reviewed,
    _attempt,
    _link,
    // A page of the first release may still post it.
    _seed,
    _assisted,
    _unseen,
    _intent,
    [TRAP]: trap,
    ...input
  } = posted;
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const trapped = listOf(trap).find((value) => hasContent(text(value)));
  const carried = {
    step: /^\d{1,4}$/.test(text(_step) ?? '') ? Number(_step) : undefined,
    reviewed: !!_reviewed,
    attempt: text(_attempt),
    link: text(_link)?.slice(0, LIMITS.linkLength),
    assisted: !!_assisted,
    unseen: [...new Set(text(_unseen)?.split(' '))],
    trap: text(trapped)?.trim().slice(0, 64),
  };
  return { input, carried, intent: text(_intent) ?? '' };
}
