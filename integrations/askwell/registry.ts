import type { Diagnostic } from '../../src/definition/diagnostic.ts';
import type { Definition } from '../../src/engine/form.ts';
import { entriesFor, type SiteMessages } from './site-messages.ts';

type Subscriber = (definitions: Definition[]) => Promise<void>;

// Vite loads the content config apart from the integration, so each has its own copy of this module.
const SUBSCRIBER: unique symbol = Symbol.for('askwell.subscriber');
const MESSAGES: unique symbol = Symbol.for('askwell.messages');
const shared = globalThis as { [SUBSCRIBER]?: Subscriber; [MESSAGES]?: SiteMessages };

/** Called by the loader after each load. Resolves when pages and the API use these definitions. */
export async function publishDefinitions(definitions: Definition[]): Promise<void> {
  await shared[SUBSCRIBER]?.(definitions);
}

/** Replaces any earlier subscriber, as when the dev server restarts. Calls never overlap. */
export function subscribeToDefinitions(subscriber: Subscriber): void {
  let last = Promise.resolve();
  shared[SUBSCRIBER] = (definitions) => {
    const run = (): Promise<void> => subscriber(definitions);
    return (last = last.then(run, run));
  };
}

export function shareSiteMessages(messages: SiteMessages): void {
  shared[MESSAGES] = messages;
}

/** The reader sees one file, so it warns of a language that the integration's `messages` may supply. */
export function isSettledBySite({ message }: Diagnostic): boolean {
  const locale = /^there are no built-in messages in `([^`]+)`/.exec(message)?.[1];
  return locale !== undefined && entriesFor(shared[MESSAGES] ?? {}, locale).length > 0;
}
