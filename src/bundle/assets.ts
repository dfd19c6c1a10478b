import { hash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { minifySync } from 'rolldown/utils';
import type { Definition } from '../engine/form.ts';
import { localise } from '../i18n/localise.ts';
import { situationOf } from '../render/form.ts';
import { EMBED_SCRIPT } from '../config/urls.ts';
import type { FormAssets, Site } from '../config/site.ts';
import { EXTENSION, from, islandEntry, needsOf } from './island-entry.ts';
import { siteFiles, styleEntry, WHOLE_THEME } from './site-css.ts';
import { toolsEntry, type ToolOptions } from './tools-entry.ts';

export interface Assets extends Pick<Site, 'islands' | 'theme' | 'styles'> {
  /** Text by file name. */
  files: Map<string, string>;
}

export interface AssetOptions extends ToolOptions {
  /** The path of the site's CSS, to follow the theme, or `false` for no theme. */
  stylesheet?: string | false;
}

const SOURCE_ROOT = fileURLToPath(new URL('..', import.meta.url));
const TARGET = 'es2022';

function shortHash(text: string): string {
  return hash('sha256', text).slice(0, 8);
}

type Compiled = Map<string, Promise<string>>;

/** Askwell's own source does not change while it runs. */
const compiledOnce: Compiled = new Map();

/** A second pass, by the minifier that Astro already installs, takes 3% off a compressed script. */
function tighten(code: string, kind: 'js' | 'script'): string {
  const { code: tight, errors } = minifySync('bundle.js', code, {
    module: kind === 'js',
    compress: { target: TARGET },
    codegen: { legalComments: 'inline' },
  });
  if (errors[0]) throw new Error(`Askwell could not minify a script: ${errors[0].message}`);
  return tight;
}

/** A `script` is JavaScript for a plain `<script>`, which another origin can load without CORS. */
function compile(contents: string, kind: 'js' | 'script' | 'css', compiled = compiledOnce): Promise<string> {
  let text = compiled.get(contents);
  if (!text) {
    text = build({
      stdin: { contents, loader: kind === 'css' ? 'css' : 'js', resolveDir: SOURCE_ROOT },
      bundle: true,
      minify: true,
      charset: 'utf8',
      format: kind === 'script' ? 'iife' : 'esm',
      target: kind === 'css' ? 'esnext' : TARGET,
      write: false,
      ...(kind === 'css' && siteFiles),
    }).then(({ outputFiles }) =>
      (kind === 'css' ? outputFiles[0]!.text : tighten(outputFiles[0]!.text, kind)).trim(),
    );
    compiled.set(contents, text);
  }
  return text;
}

function addFile(files: Map<string, string>, name: string, extension: string, text: string): string {
  const file = `${name}.${shortHash(text)}.${extension}`;
  files.set(file, text);
  return file;
}

export async function buildStudioAssets(files: Map<string, string>): Promise<Site['studio']> {
  const code = await compile(`import './studio/browser/main${EXTENSION}';`, 'js');
  const css = await compile(`@import './studio/styles/studio.css';`, 'css');
  return { script: addFile(files, 'studio', 'js', code), style: addFile(files, 'studio', 'css', css) };
}

/** The browser's files for a site's forms. */
export async function buildAssets(
  definitions: Definition[],
  options: AssetOptions = { agents: 'basic' },
): Promise<Assets> {
  const files = new Map<string, string>();
  const styles: Record<string, string> = {};

  // The site's own module may have been edited since the last call.
  const compiledTools = options.optionsModule ? new Map<string, Promise<string>>() : compiledOnce;

  const compiledCustom: Compiled = new Map();
  const { stylesheet } = options;
  const compiledStyles = stylesheet ? new Map<string, Promise<string>>() : compiledOnce;

  const add = addFile.bind(undefined, files);

  async function addStyle(parts: string[]): Promise<string> {
    const css = await compile(styleEntry(parts, stylesheet), 'css', compiledStyles);
    const name = `theme.${shortHash(css)}.css`;
    styles[name] = css;
    return name;
  }

  const theme = await addStyle(WHOLE_THEME);
  files.set(theme, styles[theme]!);

  async function addFrame(origins: string[]): Promise<string> {
    const entry = `${from('joinParent', 'island/features/frame')} joinParent(${JSON.stringify(origins)});`;
    return add('frame', 'js', await compile(entry, 'js'));
  }

  const embed = `${from('followFrames', 'island/features/frame-parent')} followFrames('${await addFrame([])}');`;
  files.set(EMBED_SCRIPT, await compile(embed, 'script'));

  async function islandFor(definition: Definition): Promise<[string, FormAssets]> {
    const { styles: parts, ...code } = needsOf(definition);
    const tag = `askwell-${shortHash(JSON.stringify(code))}`;
    const script = add(
      'form',
      'js',
      await compile(islandEntry(tag, code), 'js', code.custom[0] && compiledCustom),
    );
    const toolsCode = toolsEntry(definition, options);
    const tools = toolsCode && add('tools', 'js', await compile(toolsCode, 'js', compiledTools));
    const frame = definition.origins[0] && (await addFrame(definition.origins));
    const css = code.features.includes('logic') && situationOf(localise(definition), {}).css;
    const conditions = css ? add('logic', 'css', css) : undefined;
    return [
      definition.handle,
      { version: definition.version, tag, script, tools, frame, style: await addStyle(parts), conditions },
    ];
  }

  const islands = Object.fromEntries(await Promise.all(definitions.map(islandFor)));
  return { files, islands, theme, styles };
}
