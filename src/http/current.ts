import type { Definition } from '../engine/form.ts';
import type { Runtime } from './runtime.ts';
import type { Site } from '../config/site.ts';

interface Current {
  site?: Site;
  /** Known only in a built server. */
  formRoutes?: Set<string>;
  /** Under `astro dev`, the HTML that starts Astro's toolbar. */
  toolbarScripts?: string;
  /** Under `astro dev`, the pages last rendered in the site's layout, by `layoutKey`. */
  layoutPages?: Map<string, string>;
  runtime?: Promise<Runtime>;
}

const CURRENT: unique symbol = Symbol.for('askwell.current');

/** One a process. Astro's bundle holds its own copy of this module, and reaches the rest of Askwell here. */
export const current: Current = ((globalThis as { [CURRENT]?: Current })[CURRENT] ??= {});

const indexes = new WeakMap<Definition[], Map<string, Definition>>();

export function findDefinition({ definitions }: Site, handle: string): Definition | undefined {
  return (
    indexes.get(definitions) ??
    indexes.set(definitions, new Map(definitions.map((form) => [form.handle, form]))).get(definitions)
  )?.get(handle);
}

/** Leaves out handles that name no form. */
export function findDefinitions(site: Site, handles: Iterable<string>): Definition[] {
  return [...handles].flatMap((handle) => findDefinition(site, handle) ?? []);
}
