import { mkdir, writeFile } from 'node:fs/promises';
import { CONTENTS_FOLDER } from '../../../src/catalogue/build-output.ts';
import type { Definition } from '../../../src/engine/form.ts';
import { PICTURES_PATH, type Contents } from '../../../src/engine/referred.ts';
import { inspectPicture } from '../../../src/syntax/pictures/inspect.ts';
import { isPictureName } from '../../../src/syntax/readers/picture.ts';

async function writeInto(folder: URL, files: Map<string, Uint8Array>): Promise<void> {
  if (files.size > 0) await mkdir(folder, { recursive: true });
  for (const [name, bytes] of files) await writeFile(new URL(name, folder), bytes);
}

/** Only pictures go among the static files. A list stays on the server. */
export function writePictures(client: URL, definitions: Definition[], contents: Contents): Promise<void> {
  const pictures = new Map<string, Uint8Array>();
  for (const [name, digest] of definitions.flatMap(({ files = {} }) => Object.entries(files))) {
    const bytes = contents.get(digest)!;
    const facts = isPictureName(name) && inspectPicture(bytes);
    if (facts && 'format' in facts) pictures.set(`${digest}.${facts.format}`, bytes);
  }
  return writeInto(new URL(`.${PICTURES_PATH}`, client), pictures);
}

/** The server puts them in the store as it starts. */
export function writeContents(server: URL, contents: Contents): Promise<void> {
  return writeInto(new URL(`${CONTENTS_FOLDER}/`, server), contents);
}
