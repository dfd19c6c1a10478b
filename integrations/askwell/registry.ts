import type { Diagnostic } from '../../src/syntax/diagnostic.ts';
import type { SourceFile } from '../../src/definition/folder.ts';
import type { Definition } from '../../src/engine/form.ts';
import { entriesFor, type SiteMessages } from './site-messages.ts';
import type { SiteTypes } from '../../src/fields/custom/site-types.ts';

/** Where the definitions came from, for the Studio's editor. */
export interface Content {
  folder: string;
  sources: SourceFile[];
}

type Subscriber = (definitions: Definition[], content: Content) => Promise<void>;

// Vite loads the content config apart from the integration, so each has its own copy of this module.
const SUBSCRIBER: unique symbol = Symbol.for('askwell.subscriber');
const MESSAGES: unique symbol = Symbol.for('askwell.messages');
const TYPES: unique symbol = Symbol.for('askwell.types');
const shared = globalThis as { [SUBSCRIBER]?: Subscriber; [MESSAGES]?: SiteMessages; [TYPES]?: SiteTypes };

/** Called by the loader after each load. Resolves when pages and the API use these definitions. */
export async function publishDefinitions(definitions: Definition[], content: Content): Promise<void> {
  await shared[SUBSCRIBER]?.(definitions, content);
}

/** Replaces any earlier subscriber, as when the dev server restarts. Calls never overlap. */
export function subscribeToDefinitions(subscriber: Subscriber): void {
  let last = Promise.resolve();
  shared[SUBSCRIBER] = (definitions, content) => {
    const run = (): Promise<void> => subscriber(definitions, content);
    return (last = last.then(run, run));
  };
}

export function shareSiteMessages(messages: SiteMessages): void {
  shared[MESSAGES] = messages;
}

export function shareSiteTypes(types: SiteTypes): void {
  shared[TYPES] = types;
}

export function sharedTypes(): SiteTypes | undefined {
  return shared[TYPES];
}

/** The reader sees one file, so it warns of a language that the integration's `messages` may supply. */
export function isSettledBySite({ message }: Diagnostic): boolean {
  const locale = /^there are no built-in messages in `([^`]+)`/.exec(message)?.[1];
  return locale !== undefined && entriesFor(shared[MESSAGES] ?? {}, locale).length > 0;
}
