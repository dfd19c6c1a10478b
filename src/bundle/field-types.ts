import { existsSync, readdirSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { customTypes, installFieldTypes } from '../fields/custom/registry.ts';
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

/** Compiles and installs the field types of the site at `root`. A type's name is its file's. */
export async function loadFieldTypes(root = '.'): Promise<void> {
  const paths = new Map(fieldTypeFiles(root).map((path) => [parse(path).name, path]));
  customTypes.paths = paths;
  if (paths.size === 0) return installFieldTypes(undefined);
  const imports = [...paths.values()].map(
    (path, index) => `import type${index} from ${JSON.stringify(path)};`,
  );
  const members = [...paths.keys()].map((name, index) => `${JSON.stringify(name)}: type${index}`);
  const source = `${imports.join('\n')}\nexport default { ${members.join()} };`;
  await installFieldTypes(await bundleScript(source, { name: 'field-types', folder: resolve(root) }));
}
