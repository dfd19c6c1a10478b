import { existsSync, readdirSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { importSiteTypes, type SiteTypes } from '../fields/custom/site-types.ts';
import { bundleScript } from './script.ts';

/** A fixed place, not an option, so that commands which never read Astro's config find them too. */
const FOLDER = 'src/field-types';

export function fieldTypeFiles(root: string): string[] {
  const folder = resolve(root, FOLDER);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => /^[^._][^.]*\.m?[jt]s$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

export interface CompiledTypes extends SiteTypes {
  /** Each type's file, for a page's script. */
  paths: Map<string, string>;
}

/** Compiles the field types of the site at `root`. A type's name is its file's. */
export async function loadFieldTypes(root = '.'): Promise<CompiledTypes> {
  const paths = new Map(fieldTypeFiles(root).map((path) => [parse(path).name, path]));
  const imports = [...paths.values()].map(
    (path, index) => `import type${index} from ${JSON.stringify(path)};`,
  );
  const members = [...paths.keys()].map((name, index) => `${JSON.stringify(name)}: type${index}`);
  const source = `${imports.join('\n')}\nexport default { ${members.join()} };`;
  const options = { name: 'field-types', folder: resolve(root) };
  const code = paths.size > 0 ? await bundleScript(source, options) : undefined;
  return { ...(await importSiteTypes(code)), paths };
}
