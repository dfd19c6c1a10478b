/** How a plain post from a declarative tool differs from a person's. */
import { hasContent, type Input } from '../../engine/input.ts';
import { isRepeatSlot, type Verdict } from '../../engine/verdict.ts';
import { Refusal } from '../../errors/refusal.ts';

export interface AgentCall {
  /** The path of a repeat that the agent wants another instance of. */
  add?: string;
  /** It saves the answers, and submits nothing. */
  isForLater?: boolean;
}

/**
 * Chromium marks a navigation that a person started, so one without the mark is the tool's own submit.
 * Safari marks none, and is told apart by sending no client hints.
 */
function isUnattended({ headers }: Request): boolean {
  return (
    headers.get('sec-fetch-mode') === 'navigate' && headers.has('sec-ch-ua') && !headers.has('sec-fetch-user')
  );
}

/** Takes the tool's own parameters out of a post. Nothing checks that an agent sends `_agent`. */
export function splitAgentCall(request: Request, posted: Input): { input: Input; call?: AgentCall } {
  const { _agent, _add, _later, ...input } = posted;
  const add = typeof _add === 'string' ? _add.trim() || undefined : undefined;
  const isForLater = typeof _later === 'string' && _later.trim().toLowerCase() === 'true';
  const isCall = hasContent(_agent) || !!add || isForLater || (_agent !== undefined && isUnattended(request));
  return { input, call: isCall ? { add, isForLater } : undefined };
}

/** The intent of the repeat's Add button. */
export function addIntent({ slots }: Verdict, path: string): string {
  const slot = slots.get(path);
  if (isRepeatSlot(slot) && slot.instances.length < slot.field.max) return `add:${path}`;
  const [code, message] = slot?.instances
    ? (['max', `“${path}” has all the entries that it takes.`] as const)
    : (['unknown', `“${path}” is not a list of entries in this form.`] as const);
  throw new Refusal(400, message, { faults: [{ field: '_add', code, message }] });
}
