import { hash } from 'node:crypto';
import { existsSync, globSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LRUCache } from 'lru-cache';
import type { Definition, FieldType } from '../engine/form.ts';
import { FIELD_TYPES } from '../fields/types.ts';
import { localise } from '../i18n/localise.ts';
import { situationOf } from '../render/form.ts';
import { FEATURE_STYLES } from '../render/theme.ts';
import { EMBED_SCRIPT } from '../config/urls.ts';
import type { FormAssets, Site } from '../config/site.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import type { CompiledTypes } from './field-types.ts';
import { EXTENSION, fileOfType, from, islandEntry, needsOf } from './island-entry.ts';
import { lookNeedsOf, lookStyles } from './look.ts';
import { bundleScript, type ScriptOptions } from './script.ts';
import { bundleStyles } from './styles.ts';
import { toolsEntry, type ToolOptions } from './tools-entry.ts';
import { usesModule, type Uses } from './uses.ts';

export interface Assets {
  /** By form handle. */
  islands: Record<string, FormAssets>;
  /** The file name of the whole default theme. */
  theme: string;
  /** The file name of its optional parts, which only a form that uses one of them links. */
  featureTheme?: string;
  /** Stylesheets by file name. */
  styles: Record<string, string>;
  /** Text by file name. */
  files: Map<string, string>;
}

export interface AssetOptions extends ToolOptions {
  /** The path of the site's CSS, to follow the theme, or `false` for no theme. */
  stylesheet?: string | false;
  types?: CompiledTypes;
}

export function assetOptionsOf(
  { agents, ownFiles }: Pick<Site, 'agents' | 'ownFiles'>,
  types: SiteTypes,
): AssetOptions {
  const { types: paths = {}, ...others } = ownFiles ?? {};
  return { agents, ...others, types: { ...types, paths: new Map(Object.entries(paths)) } };
}

/** Bundles by what they were made from, so that forms alike share one. */
type Cache = Map<string, Promise<string>> | LRUCache<string, Promise<string>>;

const SOURCE_ROOT = fileURLToPath(new URL('..', import.meta.url));

function stylePath(part: string): string {
  return join(SOURCE_ROOT, part.includes('/') ? '' : 'render/styles', `${part}.css`);
}

/** For a site's own pages, which may hold any form and a CSS reset. */
function wholeTheme(): string[] {
  const ofTypes = new Set((Object.keys(FIELD_TYPES) as FieldType[]).map((type) => fileOfType(type, 'style')));
  const present = [...ofTypes].filter((part) => existsSync(stylePath(part))).sort();
  return ['resets', 'theme', 'steps', 'review', 'groups', ...present, 'runs', 'extras', 'signs'];
}

/** The optional parts of the theme, with the styles of each type's other displays. */
function featureStyles(): string[] {
  const ofDisplays = globSync('fields/*/*/style.css', { cwd: SOURCE_ROOT }).sort();
  return [...FEATURE_STYLES.map(stylePath), ...ofDisplays.map((file) => join(SOURCE_ROOT, file))];
}

/** For bundles of Askwell's own source alone, which does not change while it runs. */
const lastingCache: Cache = new LRUCache({ max: 1000 });

function shortHash(text: string): string {
  return hash('sha256', text).slice(0, 8);
}

function once(cache: Cache, key: string, make: () => Promise<string>): Promise<string> {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

function scriptOf(
  entry: string,
  cache = lastingCache,
  options: Pick<ScriptOptions, 'format' | 'replaced'> = {},
): Promise<string> {
  return once(cache, entry + JSON.stringify(options), () =>
    bundleScript(entry, { name: 'askwell', folder: SOURCE_ROOT, ...options }),
  );
}

function addFile(files: Map<string, string>, name: string, extension: string, text: string): string {
  const file = `${name}.${shortHash(text)}.${extension}`;
  files.set(file, text);
  return file;
}

/** The builder is bundled when the package is compiled. Its scripts name each other, so they keep their names. */
function addBuilder(files: Map<string, string>): { script: string; style: string } {
  const folder = join(SOURCE_ROOT, 'studio/builder/bundled');
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  const scripts = readdirSync(folder).filter((name) => name.endsWith('.js'));
  for (const name of scripts) files.set(name, read(name));
  const script = scripts.find((name) => name.startsWith('builder.main.'))!;
  return { script, style: addFile(files, 'builder', 'css', read('builder.css')) };
}

export async function buildStudioAssets(files: Map<string, string>): Promise<Site['studio']> {
  const code = await scriptOf(`import './studio/browser/main${EXTENSION}';`);
  const css = await bundleStyles([join(SOURCE_ROOT, 'studio/styles/studio.css')]);
  return {
    script: addFile(files, 'studio', 'js', code),
    style: addFile(files, 'studio', 'css', css),
    builder: addBuilder(files),
  };
}

/** Gathers files as they are made. */
class Bundler {
  readonly files = new Map<string, string>();
  readonly styles: Record<string, string> = {};
  /** A site's own files may be edited before the next bundler is made. */
  readonly #siteCache: Cache = new Map();
  readonly #options: AssetOptions;

  constructor(options: AssetOptions) {
    this.#options = options;
  }

  async addScript(name: string, entry: string, hasSiteCode = false, uses?: Uses): Promise<string> {
    return addFile(
      this.files,
      name,
      'js',
      await scriptOf(entry, hasSiteCode ? this.#siteCache : lastingCache, {
        replaced: uses && usesModule(uses),
      }),
    );
  }

  async addStyle(wanted: string[]): Promise<string> {
    const { stylesheet } = this.#options;
    const parts = stylesheet === false ? ['bare'] : wanted;
    const css = await once(stylesheet ? this.#siteCache : lastingCache, parts.join(), () =>
      bundleStyles(parts.map(stylePath), stylesheet || undefined),
    );
    const name = `theme.${shortHash(css)}.css`;
    this.styles[name] = css;
    return name;
  }

  /** The site's stylesheet is in the theme already, and its layer ranks above this too. */
  async addFeatureTheme(): Promise<string | undefined> {
    if (this.#options.stylesheet === false) return undefined;
    const css = await once(lastingCache, 'features', () => bundleStyles(featureStyles()));
    const name = addFile(this.files, 'features', 'css', css);
    this.styles[name] = css;
    return name;
  }

  async #addLook(definition: Definition): Promise<string | undefined> {
    const needs = lookNeedsOf(definition);
    if (!needs || this.#options.stylesheet === false) return undefined;
    const css = await once(lastingCache, JSON.stringify(needs), () => lookStyles(needs));
    const name = addFile(this.files, 'look', 'css', css);
    this.styles[name] = css;
    return name;
  }

  addFrame(origins: string[]): Promise<string> {
    const entry = `${from('joinParent', 'island/features/frame')} joinParent(${JSON.stringify(origins)});`;
    return this.addScript('frame', entry);
  }

  async addForms(definitions: Definition[]): Promise<Omit<Assets, 'theme'>> {
    const islands = await Promise.all(
      definitions.map(async (each) => [each.handle, await this.#addForm(each)] as const),
    );
    return { files: this.files, styles: this.styles, islands: Object.fromEntries(islands) };
  }

  async #addForm(definition: Definition): Promise<FormAssets> {
    const { optionsModule, types } = this.#options;
    const { styles: parts, ...code } = needsOf(definition, types);
    // Without the types' paths, so that servers in different folders make the same script.
    const named = { ...code, custom: code.custom.map(([name, base]) => [name, base]) };
    const tag = `askwell-${shortHash(JSON.stringify(named))}`;
    const tools = toolsEntry(definition, this.#options);
    const conditions = code.features.includes('logic') && situationOf(localise(definition), {}, types).css;
    return {
      version: definition.version,
      tag,
      script: await this.addScript('form', islandEntry(tag, code), code.custom.length > 0, code.uses),
      tools: tools && (await this.addScript('tools', tools, optionsModule !== undefined)),
      frame: definition.origins.length > 0 ? await this.addFrame(definition.origins) : undefined,
      style: await this.addStyle(parts),
      look: await this.#addLook(definition),
      conditions: conditions ? addFile(this.files, 'logic', 'css', conditions) : undefined,
    };
  }
}

/** The browser's files for these forms alone, where the site's own are there already. */
export function buildFormAssets(
  definitions: Definition[],
  options: AssetOptions,
): Promise<Omit<Assets, 'theme'>> {
  return new Bundler(options).addForms(definitions);
}

/** The browser's files for a site and its forms. */
export async function buildAssets(
  definitions: Definition[],
  options: AssetOptions = { agents: 'basic' },
): Promise<Assets> {
  const bundler = new Bundler(options);
  const theme = await bundler.addStyle(wholeTheme());
  bundler.files.set(theme, bundler.styles[theme]!);
  const embed = `${from('followFrames', 'island/features/frame-parent')} followFrames('${await bundler.addFrame([])}');`;
  bundler.files.set(EMBED_SCRIPT, await scriptOf(embed, lastingCache, { format: 'iife' }));
  const featureTheme = await bundler.addFeatureTheme();
  return { ...(await bundler.addForms(definitions)), theme, featureTheme };
}
