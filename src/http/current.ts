import type { Services } from '../services/services.ts';
import type { App } from './app.ts';

export type Served = Pick<Services, 'site' | 'catalogue'>;

/** The app, with its store open and its background work under way. */
export interface RunningApp {
  services: Services;
  app: App;
  close(): Promise<void>;
}

interface Current {
  /** What pages are rendered from: in the build, in dev and on demand. */
  served?: Served;
  /** Known only in a built server. */
  formRoutes?: Set<string>;
  /** Under `astro dev`, the HTML that starts Astro's toolbar. */
  toolbarScripts?: string;
  /** Under `astro dev`, the pages last rendered in the site's layout, by `formPageKey`. */
  layoutPages?: Map<string, string>;
  /** While a build renders its stand-in layouts: their locales, the site's own first. */
  standInLocales?: string[];
  running?: Promise<RunningApp>;
}

const CURRENT: unique symbol = Symbol.for('askwell.current');

/** One a process. Astro's bundle holds its own copy of this module, and reaches the rest of Askwell here. */
export const current: Current = ((globalThis as { [CURRENT]?: Current })[CURRENT] ??= {});
