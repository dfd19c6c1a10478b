/** A server makes the script and styles of a published form, and may have no more of the project than its build. */
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { bundleScript } from '../../../src/bundle/script.ts';
import { flattenStyles } from '../../../src/bundle/styles.ts';
import { mapSiteFiles, type SiteFiles } from '../../../src/config/site.ts';

const FOLDER = 'askwell-site';

function flatten(path: string): Promise<string> {
  if (path.endsWith('.css')) return flattenStyles(path);
  const entry = `export { default } from ${JSON.stringify(path)};`;
  return bundleScript(entry, { name: 'askwell', folder: dirname(path) });
}

/** Writes each file with all that it imports inside it. Gives their paths from `server`. */
export async function writeOwnFiles(server: URL, files: SiteFiles): Promise<SiteFiles> {
  const copies = new Map<string, string>();
  const written = mapSiteFiles(files, (path) => {
    const copy = `${FOLDER}/${copies.size}.${path.endsWith('.css') ? 'css' : 'mjs'}`;
    copies.set(copy, path);
    return copy;
  });
  for (const [copy, path] of copies) {
    await mkdir(new URL(FOLDER, server), { recursive: true });
    await writeFile(new URL(copy, server), await flatten(path));
  }
  return written;
}
