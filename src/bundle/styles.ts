import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { bundleAsync, transform, type ImportDependency, type UrlDependency } from 'lightningcss';
import { ResolverFactory } from 'rolldown/experimental';

/** The first versions with all that the theme needs, each as major << 16 | minor << 8. */
const BROWSERS = { chrome: 123 << 16, firefox: 121 << 16, safari: (17 << 16) | (5 << 8) };

/** Outside a layer, a site's rule for `button` would be undone as a reset. */
const SITE_LAYER = 'layer(askwell-stylesheet)';

/** A file of `public/` or of another origin, data, or a part of the page. */
const LEFT_TO_BROWSER = /^([/#]|[a-z][a-z\d+.-]+:|$)/i;
const REMOTE = /^(https?:)?\/\//;
/** As Lightning CSS prints it. The groups are the quoted address and the conditions. */
const REMOTE_IMPORT = /^@import ("(?:https?:)?\/\/[^"]*")(?: layer(?:\(.*?\))?)?(.*);$/gm;

/** A name is of a file beside the stylesheet, or else of a package's. */
function findFile(name: string, stylesheet: string, line: number): string {
  const resolver = new ResolverFactory({
    preferRelative: true,
    extensions: ['.css'],
    conditionNames: ['style'],
    mainFields: ['style', 'main'],
  });
  const { path } = resolver.sync(dirname(stylesheet), name);
  if (!path) throw new Error(`${stylesheet}:${line}: Could not resolve "${name}"`);
  return path;
}

function embedded(url: string, stylesheet: string, line: number): string {
  if (LEFT_TO_BROWSER.test(url)) return url;
  const path = findFile(url.replace(/[?#].*/, ''), stylesheet, line);
  const type = getMimeType(path)?.split(';')[0] ?? 'application/octet-stream';
  const fragment = /#.*/.exec(url)?.[0] ?? '';
  return `data:${type};base64,${readFileSync(path, 'base64')}${fragment}`;
}

/** One file, with its images and fonts inside it. As in a browser, a faulty rule is left out with a warning. */
function readStyles(file: string): string {
  const { code, warnings, dependencies } = transform({
    filename: file,
    // Lightning CSS would take a byte order mark for part of the first rule.
    code: Buffer.from(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')),
    targets: BROWSERS,
    errorRecovery: true,
    // The analysis refuses a relative address in a custom property, and the visitor misses one in `image-set()`.
    analyzeDependencies: { preserveImports: true },
    visitor: { Url: ({ url, loc }) => ({ url: embedded(url, file, loc.line), loc }) },
  });
  for (const { message, loc } of warnings) console.warn(`${file}:${loc.line}:${loc.column}: ${message}`);
  let css = code.toString();
  for (const { type, url, loc, placeholder } of (dependencies ?? []) as (
    ImportDependency | UrlDependency
  )[]) {
    const find = type === 'import' ? findFile : embedded;
    const address = REMOTE.test(url) ? url : find(url, file, loc.start.line);
    css = css.replace(`"${placeholder}"`, () => JSON.stringify(address));
  }
  return css;
}

/** Joins files by their imports. Those of another origin come apart, each as its quoted address and its conditions. */
async function join(
  imports: string[],
): Promise<{ css: string; remote: [address: string, conditions: string][] }> {
  const entry = 'entry.css';
  const remote: [string, string][] = [];
  // Lightning CSS leaves an import of another origin among the rules, where a browser ignores it.
  function takeOut(_rule: string, address: string, conditions: string): string {
    remote.push([address, conditions]);
    return '';
  }

  const { code } = await bundleAsync({
    filename: entry,
    minify: true,
    targets: BROWSERS,
    errorRecovery: true,
    resolver: {
      resolve: (path) => path,
      read: (file) => (file === entry ? imports.join('') : readStyles(file).replace(REMOTE_IMPORT, takeOut)),
    },
  });
  return { css: code.toString(), remote };
}

/** A site's stylesheet as one file that names no other, and that `bundleStyles` takes in its place. */
export async function flattenStyles(siteFile: string): Promise<string> {
  const { css, remote } = await join([`@import ${JSON.stringify(siteFile)};`]);
  return remote.map(([address, conditions]) => `@import ${address}${conditions};`).join('') + css;
}

/** Makes one minified stylesheet of Askwell's own files and, in a last layer, the site's. */
export async function bundleStyles(files: string[], siteFile?: string): Promise<string> {
  const imports = files.map((file) => `@import ${JSON.stringify(file)};`);
  if (siteFile) imports.push(`@import ${JSON.stringify(siteFile)} ${SITE_LAYER};`);
  const { css, remote } = await join(imports);
  const remoteImports = remote.map(
    ([address, conditions]) => `@import ${address} ${SITE_LAYER}${conditions};`,
  );
  // The theme's layer is named first, or those imports would rank the site's layer below it.
  return (remote.length > 0 ? `@layer utilities;${remoteImports.join('')}` : '') + css;
}
