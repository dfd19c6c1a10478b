import type { SourceFile } from '../../src/definition/folder.ts';
import type { Definition } from '../../src/engine/form.ts';
import type { SiteMessages } from '../../src/config/site.ts';
import type { SiteTypes } from '../../src/fields/custom/site-types.ts';
import type { Contents } from '../../src/engine/referred.ts';

/** Where the definitions came from, for the Studio's editor. */
export interface Content {
  folder: string;
  sources: SourceFile[];
  /** The files that they refer to. */
  contents: Contents;
}

type Subscriber = (definitions: Definition[], content: Content) => Promise<void>;

interface Shared {
  /** The loader calls it after each load. It resolves when pages and the API use these definitions. */
  publish?: Subscriber;
  messages?: SiteMessages;
  types?: SiteTypes;
}

const SHARED: unique symbol = Symbol.for('askwell.shared');

/** Vite loads the content config apart from the integration, so each has its own copy of this module. */
export const shared: Shared = ((globalThis as { [SHARED]?: Shared })[SHARED] ??= {});

/** Replaces any earlier subscriber, as when the dev server restarts. Calls never overlap. */
export function subscribeToDefinitions(subscriber: Subscriber): void {
  let last = Promise.resolve();
  shared.publish = (definitions, content) => {
    const run = (): Promise<void> => subscriber(definitions, content);
    return (last = last.then(run, run));
  };
}
