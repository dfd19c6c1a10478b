import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runTests } from '../../src/check/run-tests.ts';
import { formatDiagnostic } from '../../src/syntax/diagnostic.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { loadFieldTypes } from '../../src/bundle/field-types.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT } from '../support/process.ts';
import { filesIn } from '../../src/syntax/referred-files.ts';

const pages = ['README.md', ...globSync('docs/*.md', { cwd: ROOT })].map((file) => ({
  file,
  text: readFileSync(join(ROOT, file), 'utf8'),
}));

const site = temporaryDirectory();
for (const { text } of pages) {
  for (const [, code, path] of text.matchAll(/^```ts\n(\/\/ (src\/field-types\/\S+)\n[^]*?)^```/gm))
    writeFiles(site, { [path!]: code! });
}
const types = await loadFieldTypes(site);

/** A `csv` block under its name is a file that any definition may refer to. */
const lists = pages.flatMap(({ text }) =>
  Array.from(
    text.matchAll(/^`(\S+)`:\n\n```csv\n([^]*?)^```/gm),
    ([, name, csv]) => [name!, Buffer.from(csv!)] as const,
  ),
);

const definitions = pages.flatMap(({ file, text }) =>
  Array.from(
    text.matchAll(/^```yaml\n([^]*?)^```/gm),
    ([, yaml], index) => [`${file}, block ${index + 1}`, yaml!] as const,
  ),
);

/** A page may print only the keys that it is about. */
function completed(yaml: string) {
  const name = /^name:/m.test(yaml) ? '' : 'name: Example\n';
  return (
    name +
    yaml +
    (/^(fields|pages):/m.test(yaml) ? '' : 'fields: [{ key: example, type: text, label: Example }]\n')
  );
}

test.each(definitions)('the definition in %s passes `askwell check`', (_, yaml) => {
  const reading = readDefinition(completed(yaml), 'example.yaml', types, filesIn(new Map(lists)));
  const faults = [...reading.diagnostics, ...runTests(reading, types)].filter(
    ({ severity }) => severity === 'error',
  );
  expect(faults.map(formatDiagnostic)).toEqual([]);
});

const prose = (text: string) => text.replace(/^```[^]*?^```/gm, '');

/** The ids that GitHub gives to a page's headings. */
const anchors = (text: string) =>
  Array.from(prose(text).matchAll(/^#+ (.+)/gm), ([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function resolves(from: string, link: string) {
  const [path, anchor] = link.split('#');
  const target = join(ROOT, path ? join(dirname(from), path) : from);
  return existsSync(target) && (!anchor || anchors(readFileSync(target, 'utf8')).includes(anchor));
}

test.each(pages)('every relative link and anchor in $file resolves', ({ file, text }) => {
  const links = Array.from(prose(text).matchAll(/]\((?!\w+:)([^)\s]+)\)/g), ([, link]) => link!);
  expect(links.filter((link) => !resolves(file, link))).toEqual([]);
});

test('the README lists every page', () => {
  const [readme, ...manual] = pages;
  expect(manual.map(({ file }) => file).filter((file) => !readme!.text.includes(`](${file})`))).toEqual([]);
});
