import type { AgentAccess, Definition } from '../engine/form.ts';
import type { Messages } from '../engine/localised-form.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import type { Settings } from './settings.ts';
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
  /** The part of the theme that the form uses, as a file name for `FormLookup.style`. */
  style: string;
  /** The form's own theme, accent and pictures, as a stylesheet that follows the theme. */
  look?: string;
  /** The first page's conditions as CSS, for a site's own page, where no style can be inline. */
  conditions?: string;
}

/** A site's wording for built-in messages, by canonical locale. */
export type SiteMessages = Record<string, Messages>;

/** The site's own files that go into a form's script and styles, as paths. In `askwell.json`, relative to that file. */
export interface SiteFiles {
  /** `false` for no theme. */
  stylesheet?: string | false;
  /** Its options for `registerFormTools`. */
  optionsModule?: string;
  /** Each of its field types, by name. */
  types: Record<string, string>;
}

export function mapSiteFiles(
  { stylesheet, optionsModule, types }: SiteFiles,
  move: (path: string) => string,
): SiteFiles {
  return {
    stylesheet: stylesheet && move(stylesheet),
    optionsModule: optionsModule && move(optionsModule),
    types: Object.fromEntries(Object.entries(types).map(([name, path]) => [name, move(path)])),
  };
}

/** Both take no answers. An archived form is also left out of lists. */
export type Standing = 'closed' | 'archived';

/** A site's settings, which hold from its start to its stop. Its forms are in the catalogue. */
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
  /** For each locale's path in Astro's `i18n.fallback`, the languages to show there, best first. */
  localeFallbacks?: Record<string, string[]>;
  /** Its files in the assets folder. Absent when the site has turned the Studio off, and `/mcp` with it. */
  studio?: { script: string; style: string; builder: { script: string; style: string } };
  /** The addresses of OAuth's metadata, less the base, at which the site has a file or a route of its own. */
  ownWellKnown?: string[];
  /** Under `astro dev` only: where the Studio reads and writes definitions. */
  contentFolder?: string;
  /** Under `astro dev` only, once it listens: its own address, for the links in mail. */
  devOrigin?: string;
  /** In a built server only: the path of `SOURCES_FILE`. */
  sourcesFile?: string;
  /** The site's own field types, as one module. */
  fieldTypes?: string;
  /** `false` where only files go live. */
  publish?: boolean;
  /** The rest is for a form that is made after the build. */
  messages?: SiteMessages;
  ownFiles?: SiteFiles;
  /** The layout round a form that the build did not have, by locale. */
  standInLayouts?: Record<string, string>;
  /** The `pageKey` of each of the site's own pages whose address is like a form's. */
  takenPages?: string[];
  /** A regular expression for the paths, less the base, of its on-demand routes in the forms' folder. */
  takenRoutes?: string;
  /** `/llms.txt` is Askwell's to write. */
  ownsLlms?: true;
}

/** The server's environment wins over the build's. */
export function withToken<S extends Site>(site: S, settings: Pick<Settings, 'originTrialToken'>): S {
  return { ...site, originTrialToken: settings.originTrialToken ?? site.originTrialToken };
}

/** Which forms are live, with their scripts and styles. `catalogue/` has the one implementation. */
export interface FormLookup {
  find(handle: string): Definition | undefined;
  /** The same list until a form changes, so it can be the key of a cache. */
  all(): readonly Definition[];
  /** The version that the build's pages show, live or not. */
  built(handle: string): Definition | undefined;
  /** Nothing for a form that its owner has left open. */
  stateOf(handle: string): Standing | undefined;
  /** Those of the handle's live version. */
  assetsOf(handle: string): FormAssets | undefined;
  readonly types: SiteTypes;
  /** The file name of the whole default theme. */
  readonly theme: string;
  /** The file name of its optional parts. Absent where the site drops the theme. */
  readonly featureTheme?: string;
  /** A stylesheet's text by its file name, for Askwell's own pages to hold inline. */
  style(file: string): string;
  /** The HTML that Astro made for one of Askwell's pages, by `pageKey`. */
  prerendered(key: string): string | undefined;
}

/** All that it takes to make a page. */
export interface SiteContext {
  site: Site;
  catalogue: FormLookup;
}
