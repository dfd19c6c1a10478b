import type { AgentAccess, Definition } from '../engine/form.ts';
import type { Addressing } from '../render/urls.ts';

/** The browser code for one form: a custom element, and the file that defines it. */
export interface Island {
  tag: string;
  /** File names inside the assets folder. */
  script: string;
  tools: string;
}

/** What the build hands to the server, as `askwell.json` beside Astro's server entry. */
export interface Site extends Addressing {
  /** The default for forms that do not set their own. */
  agents: AgentAccess;
  /** From the option, or from the environment at build time. The server's own environment wins. */
  originTrialToken?: string;
  definitions: Definition[];
  /** By form handle. */
  islands: Record<string, Island>;
  /** The default theme: its text for Askwell's own pages, its file for the site's. */
  theme: { css: string; file: string };
  /** The handles on each prerendered page that holds a form, by `pageKey` of its path. */
  formsByPage: Record<string, string[]>;
}

export interface BuiltSite extends Site {
  /** Astro's static output and its server entry, relative to `askwell.json`. */
  clientDir: string;
  serverEntry: string;
  /** Astro's folder of hashed assets inside `clientDir`. */
  astroAssets: string;
}

export const SITE_FILE = 'askwell.json';
