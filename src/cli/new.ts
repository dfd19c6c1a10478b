import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { defineCommand } from 'citty';
import { isError } from '../syntax/diagnostic.ts';
import { readFolder } from '../definition/folder.ts';
import { readDefinition } from '../definition/read.ts';
import { CONTENT_FOLDER } from './content-folder.ts';
import { finishSetUp } from './set-up.ts';

function starter(handle: string, dir: string): string {
  // Askwell's own checkout is not in its own node_modules.
  const schema =
    existsSync('integrations/askwell') && existsSync('schema.json')
      ? 'schema.json'
      : 'node_modules/askwell/schema.json';
  const name = handle.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase());
  return `# yaml-language-server: $schema=${relative(dir, schema).replaceAll(sep, '/')}
name: ${name}
description: Three questions, about a minute.
fields:
  - key: rating
    type: satisfaction
    label: How satisfied are you?
    required: true
  - key: improve
    type: textarea
    label: What should we do better?
    when: rating <= 3
  - key: email
    type: email
    label: Your email, if you would like a reply
thanks: We read every answer.

# \`askwell check\` runs these.
tests:
  - { name: Only the unhappy are asked why, answers: { rating: 5 }, hidden: [improve] }
`;
}

export default defineCommand({
  meta: { name: 'new', description: 'Write a starter definition' },
  args: {
    handle: { type: 'positional', required: true, description: 'The form’s name in its address' },
    dir: { type: 'string', default: CONTENT_FOLDER, description: 'The folder of definitions' },
  },
  async run({ args }) {
    const handle = args.handle.replace(/\.ya?ml$/i, '').normalize();
    const file = join(args.dir, `${handle}.yaml`);
    if (/^[._]|[\\/]|^$/.test(handle))
      throw new Error(
        `"${handle}" cannot be a handle. Use letters, digits and hyphens, such as spring-meetup.`,
      );
    const text = starter(handle, args.dir);
    const fault = readDefinition(text, file).diagnostics.find(isError);
    if (fault) throw new Error(`${fault.message}; ${fault.fix}`);
    const { files } = readFolder(args.dir);
    const rival = [...files].find(([other]) => other.toLowerCase() === handle.toLowerCase());
    if (rival) throw new Error(`${rival[1]} already has that handle.`);
    await mkdir(args.dir, { recursive: true });
    await writeFile(file, text, { flag: 'wx' });
    console.log(`Wrote ${file}. "npx astro dev" shows it, by default at /f/${handle}.`);
    await finishSetUp(args.dir);
  },
});
