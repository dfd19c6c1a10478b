import type { AgentAccess, Definition } from '../engine/form.ts';
import type { Addressing } from './urls.ts';

/** The browser code for one form: a custom element, and the file that defines it. */
export interface FormAssets {
  /** The version that it was made for. */
  version: string;
  tag: string;
  /** File names inside the assets folder. */
  script: string;
  /** Absent where agents are off. */
  tools?: string;
  /** For the form's own pages in another origin's frame. Absent without `origins`. */
  frame?: string;
  /** The part of the theme that the form uses, as a key of `Site.styles`. */
  style: string;
  /** The first page's conditions as CSS, for a site's own page, where no style can be inline. */
  conditions?: string;
}

/** What the build hands to the server, as `askwell.json` beside Astro's server entry. */
export interface Site extends Addressing {
  /** The default for forms that do not set their own. */
  agents: AgentAccess;
  /** From the option, or from the environment at build time. The server's own environment wins. */
  originTrialToken?: string;
  /** Of Astro's `site`, for addresses that must be absolute. */
  origin?: string;
  /** The site passes options of its own to its forms' tools. */
  hasToolOptions?: true;
  /** Form and thanks pages are in a layout of the site's. */
  hasLayout?: true;
  /** The site adds a stylesheet of its own to the theme. */
  hasStylesheet?: true;
  /** The path of the module that lists the site's rehype plugins. In `askwell.json`, relative to that file. */
  pluginsFile?: string;
  /** In a built server only: the path of Astro's static output. */
  pagesFolder?: string;
  /** For each locale's path in Astro's `i18n.fallback`, the languages to show there, best first. */
  localeFallbacks?: Record<string, string[]>;
  definitions: Definition[];
  /** Its files in the assets folder. Absent when the site has turned the Studio off, and `/mcp` with it. */
  studio?: { script: string; style: string };
  /** Under `astro dev` only: where the Studio reads and writes definitions. */
  contentFolder?: string;
  /** In a built server only: the path of `SOURCES_FILE`. */
  sourcesFile?: string;
  /** The site's own field types, as one module. */
  fieldTypes?: string;
  /** By form handle. */
  islands: Record<string, FormAssets>;
  /** The file of the whole default theme. */
  theme: string;
  /** Stylesheets by file name, for Askwell's own pages to hold inline. */
  styles: Record<string, string>;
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

/** Beside `SITE_FILE`: a list of each definition's `SourceFile`, which only the Studio reads. */
export const SOURCES_FILE = 'askwell-sources.json';
