import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type BuildOptions } from 'esbuild';
import { fieldsOf, type Definition } from '../engine/form.ts';
import { ANSWER_TYPES } from '../fields/answers.ts';
import type { Island, Site } from '../server/site.ts';

export interface Assets extends Pick<Site, 'islands' | 'theme'> {
  /** Text by file name. */
  files: Map<string, string>;
}

const SOURCE_ROOT = fileURLToPath(new URL('..', import.meta.url));
/** `.js` in the package, `.ts` in the checkout. */
const EXTENSION = extname(import.meta.url);

function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

const compiled = new Map<string, Promise<string>>();

function compile(contents: string, loader: 'js' | 'css'): Promise<string> {
  const options: BuildOptions = {
    stdin: { contents, loader, resolveDir: SOURCE_ROOT },
    bundle: true,
    minify: true,
    charset: 'utf8',
    format: 'esm',
    target: loader === 'js' ? 'es2022' : 'esnext',
  };
  let text = compiled.get(contents);
  if (!text) {
    text = build({ ...options, write: false }).then(({ outputFiles }) => outputFiles[0]!.text.trim());
    compiled.set(contents, text);
  }
  return text;
}

/** The families whose `answer` module exports each type. */
const FAMILIES: Record<string, string[]> = {
  text: ['text', 'textarea', 'email', 'url', 'tel'],
  scale: ['scale', 'satisfaction', 'nps'],
  choice: ['select', 'multiselect'],
  boolean: ['boolean', 'consent'],
};

/** An entry that names only what the form uses, so the rest is shaken out. Forms alike share one file. */
async function islandScript(definition: Definition): Promise<{ tag: string; code: string }> {
  const types = [...new Set(fieldsOf(definition).map((field) => field.type))]
    .filter((type) => ANSWER_TYPES[type])
    .sort();
  const tag = `askwell-${shortHash(types.join())}`;
  const imports = types.map((type) => {
    const family = Object.keys(FAMILIES).find((name) => FAMILIES[name]!.includes(type)) ?? type;
    return `import { ${type} } from './fields/${family}/answer${EXTENSION}';`;
  });
  const entry = `${imports.join('')}
    import { defineForm } from './island/enhance${EXTENSION}';
    defineForm('${tag}', { ${types.join()} });`;
  return { tag, code: await compile(entry, 'js') };
}

/** The browser's files for a site's forms. */
export async function buildAssets(definitions: Definition[]): Promise<Assets> {
  const files = new Map<string, string>();
  const add = (name: string, extension: string, text: string): string => {
    const file = `${name}.${shortHash(text)}.${extension}`;
    files.set(file, text);
    return file;
  };
  const css = await compile(`@import './render/styles/theme.css';`, 'css');
  const tools = add('tools', 'js', await compile(`export * from './island/webmcp${EXTENSION}';`, 'js'));
  const islands = await Promise.all(
    definitions.map(async (definition): Promise<[string, Island]> => {
      const { tag, code } = await islandScript(definition);
      return [definition.handle, { tag, script: add('form', 'js', code), tools }];
    }),
  );
  return { files, islands: Object.fromEntries(islands), theme: { css, file: add('theme', 'css', css) } };
}
