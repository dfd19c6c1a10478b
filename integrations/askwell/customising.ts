/** The options with which a site makes the forms its own. */
import { isDeepStrictEqual } from 'node:util';
import type { PluginEntry } from '../../src/bundle/plugins.ts';
import { PREFIX } from '../../src/config/urls.ts';
import type { VitePlugin } from './vite.ts';

export interface CustomisingOptions {
  /**
   * An Astro component, from the project's root, that wraps every form and thanks page. It gets `LayoutProps`,
   * and must render `<slot name="head" />` in its head and `<slot />` in its body.
   *
   * @example './src/layouts/Survey.astro'
   */
  layout?: string;
  /**
   * A CSS file, from the project's root, to follow the theme wherever a form shows. `false` drops the theme, and
   * keeps only the rules that hide what must stay hidden.
   *
   * @example './src/survey.css'
   */
  stylesheet?: string | false;
  /**
   * What stands before the handle in the address of a form's page: one segment or several.
   *
   * @default 'f'
   * @example 'surveys'
   */
  prefix?: string;
  /**
   * Synchronous rehype plugins to run over each form. Name each by its path from the project's root or by its
   * package, alone or with options that JSON can hold. They are not functions, because the server runs them too.
   *
   * @example ['./src/plugins/required.mjs', ['rehype-external-links', { target: '_blank' }]]
   */
  rehypePlugins?: (string | PluginEntry)[];
}

/** What the `layout` component receives. */
export interface LayoutProps {
  /** For `<title>`. */
  title: string;
  /** For `<html>`, with `dir`. */
  lang: string;
  dir: string;
  handle: string;
  /** Which of the form's `locales` the page is in. */
  locale: string;
}

export interface Customising extends CustomisingOptions {
  rehypePlugins: PluginEntry[];
}

const TAKEN_FOLDERS = ['api', 'healthz', 'mcp', 'studio'];
const LAYOUT_MODULE = 'virtual:askwell/layout';

/** Notes that an option is wrong. */
export type Refuse = (name: string, expected: string, received: unknown) => void;

export function readCustomising(options: CustomisingOptions, refuse: Refuse): Customising {
  const { layout, stylesheet, rehypePlugins = [] } = options;
  const isFile = (path: unknown, extension: string): boolean =>
    typeof path === 'string' && path.endsWith(extension);
  if (layout !== undefined && !isFile(layout, '.astro'))
    refuse('layout', 'the path of an .astro file', layout);
  if (stylesheet !== undefined && stylesheet !== false && !isFile(stylesheet, '.css'))
    refuse('stylesheet', 'the path of a .css file, or false', stylesheet);

  const prefix = typeof options.prefix === 'string' ? options.prefix.replace(/^\/|\/$/g, '') : undefined;
  if (options.prefix !== undefined && !PREFIX.test(prefix ?? ''))
    refuse('prefix', "segments of a-z, 0-9, - and _, such as 'surveys' or 'about/surveys'", options.prefix);
  else if (TAKEN_FOLDERS.includes(prefix?.split('/')[0] ?? ''))
    refuse('prefix', `a path outside Askwell's own (${TAKEN_FOLDERS.join(', ')})`, options.prefix);

  if (!Array.isArray(rehypePlugins)) refuse('rehypePlugins', 'a list', rehypePlugins);
  const plugins = (Array.isArray(rehypePlugins) ? rehypePlugins : []).map((given, index) => {
    const entry: PluginEntry = Array.isArray(given) ? given : [given];
    const [name, settings] = entry;
    if (typeof name !== 'string' || !name)
      refuse(
        `rehypePlugins[${index}]`,
        "a module's path or a package's name (not the function: the server must load the plugin too)",
        name,
      );
    else if (settings !== undefined && !isDeepStrictEqual([settings], JSON.parse(JSON.stringify([settings]))))
      refuse(
        `rehypePlugins[${index}]`,
        'options that JSON can hold (set others in a module of your own)',
        settings,
      );
    return entry;
  });
  return { layout, stylesheet, prefix, rehypePlugins: plugins };
}

/** Lets Askwell's routes import the site's layout, so that Astro finds its styles and scripts. */
export function layoutPlugin(path: string | undefined): VitePlugin {
  const resolved = `\0${LAYOUT_MODULE}`;
  const code = path ? `export { default } from ${JSON.stringify(path)};` : 'export default undefined;';
  return {
    name: 'askwell:layout',
    resolveId: (id) => (id === LAYOUT_MODULE ? resolved : undefined),
    load: (id) => (id === resolved ? code : undefined),
  };
}
