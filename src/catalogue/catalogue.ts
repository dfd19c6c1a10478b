import type { Assets } from '../bundle/assets.ts';
import type { FormAssets, FormLookup, Standing } from '../config/site.ts';
import type { Definition } from '../engine/form.ts';
import { BUILT_IN_TYPES } from '../fields/custom/site-types.ts';
import type { ContentLookup } from '../store/referred/contents.ts';

/** Definitions, with what the bundler made for them. */
export interface BundledForms extends Omit<Assets, 'files'> {
  definitions: Definition[];
  /** The text of each script and stylesheet that is not in the build's output, by file name. */
  files?: Map<string, string>;
  /** The files that the definitions refer to, where the store may not have them yet. */
  contents?: ContentLookup;
}

/** Without a theme, the one that is there stays. */
export type MadeForms = Omit<BundledForms, 'theme'> & { theme?: string };

/** Prerendered pages by `pageKey`. */
export type Pages = Pick<Map<string, string>, 'get'>;

interface LiveForm {
  definition: Definition;
  assets?: FormAssets;
}

/** The live version of each form. Ask it at each request and keep no answer, because a form can be replaced. */
export class Catalogue implements FormLookup {
  /** Set before any form is judged or shown, where the site has types of its own. */
  types = BUILT_IN_TYPES;
  #theme = '';
  #featureTheme: string | undefined;
  #list: Definition[] = [];
  readonly #forms = new Map<string, LiveForm>();
  readonly #styles = new Map<string, string>();
  /** Earlier files stay, for a tab that was opened before a change. */
  readonly #files = new Map<string, string>();
  readonly #built = new Map<string, LiveForm>();
  #isAsBuilt = true;
  #standings = new Map<string, Standing>();
  readonly #pages: Pages;
  /** The files of the forms that it began with. The store has those of every version. */
  readonly builtContents: ContentLookup;

  constructor(built: BundledForms, pages: Pages = new Map()) {
    this.#pages = pages;
    this.builtContents = built.contents ?? new Map();
    this.put(built);
    this.#built = new Map(this.#forms);
    this.#relist();
  }

  get theme(): string {
    return this.#theme;
  }

  get featureTheme(): string | undefined {
    return this.#featureTheme;
  }

  find(handle: string): Definition | undefined {
    return this.#forms.get(handle)?.definition;
  }

  /** Leaves out handles that name no form. */
  findAll(handles: Iterable<string>): Definition[] {
    return [...handles].flatMap((handle) => this.find(handle) ?? []);
  }

  all(): readonly Definition[] {
    return this.#list;
  }

  assetsOf(handle: string): FormAssets | undefined {
    return this.#forms.get(handle)?.assets;
  }

  style(file: string): string {
    return this.#styles.get(file) ?? '';
  }

  file(name: string): string | undefined {
    return this.#files.get(name);
  }

  prerendered(key: string): string | undefined {
    return this.#pages.get(key);
  }

  /** Whether the build's pages show this version. */
  isBuilt({ handle, version }: Definition): boolean {
    return this.built(handle)?.version === version;
  }

  /** The version that the build's pages show, live or not. */
  built(handle: string): Definition | undefined {
    return this.#built.get(handle)?.definition;
  }

  stateOf(handle: string): Standing | undefined {
    return this.#standings.get(handle);
  }

  /** Whether a list of the forms, as the build wrote it, is still true. */
  get isAsBuilt(): boolean {
    return this.#isAsBuilt;
  }

  /** The built version again, with its own script and styles. */
  asBuilt(handle: string): MadeForms {
    const { definition, assets } = this.#built.get(handle)!;
    return { definitions: [definition], islands: assets ? { [handle]: assets } : {}, styles: {} };
  }

  /** Every other form is open. */
  setStandings(byHandle: Map<string, Standing>): void {
    this.#standings = byHandle;
    this.#relist();
  }

  /** Adds these forms, or replaces those with their handles. A running server does this through `goLive`. */
  put({ definitions, islands, theme, featureTheme, styles, files = new Map() }: MadeForms): void {
    const assets = new Map(Object.entries(islands));
    for (const definition of definitions) {
      this.#forms.set(definition.handle, { definition, assets: assets.get(definition.handle) });
    }
    for (const [name, text] of Object.entries(styles)) this.#styles.set(name, text);
    for (const [name, text] of files) this.#files.set(name, text);
    if (theme !== undefined) [this.#theme, this.#featureTheme] = [theme, featureTheme];
    this.#relist();
  }

  keepOnly(handles: string[]): void {
    for (const handle of new Set(this.#forms.keys()).difference(new Set(handles))) this.#forms.delete(handle);
    this.#relist();
  }

  #relist(): void {
    this.#list = Array.from(this.#forms.values(), ({ definition }) => definition);
    this.#isAsBuilt = this.#list.every(
      (form) => this.isBuilt(form) && this.stateOf(form.handle) !== 'archived',
    );
  }
}
