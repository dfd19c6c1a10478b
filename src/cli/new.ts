import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { defineCommand } from 'citty';
import { isError } from '../syntax/diagnostic.ts';
import { readFolder } from '../definition/folder.ts';
import { readDefinition } from '../definition/read.ts';
import { findTemplate, TEMPLATES, templateText } from '../templates/templates.ts';
import { CONTENT_FOLDER } from './content-folder.ts';
import { finishSetUp } from './set-up.ts';

function schemaLine(dir: string): string {
  // Askwell's own checkout is not in its own node_modules.
  const schema =
    existsSync('integrations/askwell') && existsSync('schema.json')
      ? 'schema.json'
      : 'node_modules/askwell/schema.json';
  return `# yaml-language-server: $schema=${relative(dir, schema).replaceAll(sep, '/')}\n`;
}

function starter(handle: string): string {
  const name = handle.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase());
  return `name: ${name}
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

# \`npx askwell check\` runs these.
tests:
  - { name: Only the unhappy are asked why, answers: { rating: 5 }, hidden: [improve] }
`;
}

function fromTemplate(name: string): string {
  const template = findTemplate(name);
  if (template) return templateText(template);
  const width = Math.max(...TEMPLATES.map((each) => each.name.length));
  const lines = TEMPLATES.map((each) => `  ${each.name.padEnd(width)}  ${each.purpose}`);
  throw new Error(`There is no template "${name}". The templates are:\n${lines.join('\n')}`);
}

export default defineCommand({
  meta: { name: 'new', description: 'Write a starter definition' },
  args: {
    handle: { type: 'positional', required: true, description: 'The form’s name in its address' },
    dir: { type: 'string', default: CONTENT_FOLDER, description: 'The folder of definitions' },
    template: {
      type: 'string',
      valueHint: 'name',
      description: `One of: ${TEMPLATES.map(({ name }) => name).join(', ')}`,
    },
  },
  async run({ args }) {
    const handle = args.handle.replace(/\.ya?ml$/i, '').normalize();
    const file = join(args.dir, `${handle}.yaml`);
    if (/^[._]|[\\/]|^$/.test(handle))
      throw new Error(
        `"${handle}" cannot be a handle. Use letters, digits and hyphens, such as spring-meetup.`,
      );
    const text =
      schemaLine(args.dir) + (args.template === undefined ? starter(handle) : fromTemplate(args.template));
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
