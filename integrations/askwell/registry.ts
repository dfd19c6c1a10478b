import type { Definition } from '../../src/engine/form.ts';

type Subscriber = (definitions: Definition[]) => Promise<void>;

// Vite loads the content config apart from the integration, so each has its own copy of this module.
const SUBSCRIBER: unique symbol = Symbol.for('askwell.subscriber');
const shared = globalThis as { [SUBSCRIBER]?: Subscriber };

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
