/** How a definition's text comes by its files. */
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../src/check/check.ts';
import { examine } from '../../src/check/examine.ts';
import { readFolder, type FolderCache } from '../../src/definition/folder.ts';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { LIMITS } from '../../src/engine/limits.ts';
import { BUILT_IN_TYPES } from '../../src/fields/custom/site-types.ts';
import { differences } from '../../src/publishing/differences.ts';
import { digestOf, filesIn } from '../../src/syntax/referred-files.ts';
import { temporaryDirectory, writeFiles, type Files } from '../support/files.ts';
import { GREEN, pathOf, pictured, png, SIDEWAYS, svg } from './support.ts';

const read = (text: string, files: Record<string, Uint8Array> = {}) =>
  readDefinition(text, 'pets.yaml', undefined, filesIn(new Map(Object.entries(files))));
const imageOf = (written: string, files?: Record<string, Uint8Array>) => {
  const { definition, diagnostics } = read(pictured(written), files);
  return definition?.pages[0]!.fields[0]!.options![0]!.image ?? diagnostics[0]!.message;
};

test.each([
  ['png', png(1, 6, 4)],
  ['jpg', GREEN.jpg],
  ['webp', GREEN.webp],
  ['avif', GREEN.avif],
  ['gif', GREEN.gif],
  ['svg', svg('', 'viewBox="0 0 6 4"')],
])('a %s is known by its content, whatever its name, and measured', (format, bytes) => {
  expect(imageOf('cat.gif', { 'cat.gif': bytes })).toEqual({
    src: pathOf(bytes, format),
    width: 6,
    height: 4,
  });
});

test('a photo has the size in which a browser shows it', () => {
  expect(imageOf('cat.jpg', { 'cat.jpg': SIDEWAYS })).toMatchObject({ width: 4, height: 6 });
});

test('an SVG as a drawing program saves it is taken', () => {
  const bytes = Buffer.from(`\uFEFF<?xml version="1.0" encoding="UTF-8"?>
<!-- ${'A licence. '.repeat(200)} -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="2in" height="1in">
<style>a { fill: red }</style><g only_selected="false"/><a href="https://example.org"><image xlink:href="data:image/png;base64,AAAA"/></a></svg>`);
  expect(imageOf('a.svg', { 'a.svg': bytes })).toMatchObject({ width: 192, height: 96 });
  expect(imageOf('a.svg', { 'a.svg': svg('', '') })).toEqual({ src: pathOf(svg('', ''), 'svg') });
});

test.each([
  ['text', Buffer.from('name,age\nAnn,3'), 'is not a PNG'],
  ['a page', Buffer.from('<!doctype html><html><body><svg/></body></html>'), 'is not a PNG'],
  ['a TIFF', GREEN.tiff, 'is not a PNG'],
  ['a cut-off file', GREEN.jpg.subarray(0, 20), 'is damaged'],
  ['an empty file', Buffer.alloc(0), 'is empty'],
  ['too many bytes', Buffer.alloc(LIMITS.pictureBytes + 1), 'has 10,000,001 bytes'],
  ['too many pixels', png(0, 8000, 7000), 'is 8,000 by 7,000 pixels'],
  ['no namespace', Buffer.from('<svg viewBox="0 0 1 1"/>'), 'names no namespace'],
  ['a script', svg('<script>document.title = 1</script>'), 'has the element `<script>`'],
  ['a script with a prefix', svg('<s:script xmlns:s="http://www.w3.org/2000/svg"/>'), 'could run script'],
  ['a handler', svg('', 'onload="document.title = 1"'), 'has the attribute `onload`'],
  ['a link to a script', svg('<a href="java&#10;script:void 0"/>'), 'could run script'],
  ['a script behind an instruction', svg('<?a > <!-- ?><script/><!-- -->'), 'could run script'],
  ['a frame', svg('<foreignObject><iframe/></foreignObject>'), 'could run script'],
  ['entities', Buffer.concat([Buffer.from('<!DOCTYPE svg [<!ENTITY a "b">]>'), svg()]), 'could run script'],
])('%s is refused as a picture', (_, bytes, words) => {
  expect(imageOf('cat.png', { 'cat.png': bytes })).toContain(words);
});

test.each([
  ['https://example.org/a b.png', { src: 'https://example.org/a%20b.png' }],
  ['/images/cat.png?v=2', { src: '/images/cat.png?v=2' }],
  ['http://example.org/a.png', 'a picture cannot be at `http://example.org/a.png`'],
  ['//example.org/a.png', 'a picture cannot be at `//example.org/a.png`'],
  ['data:image/png', 'a picture cannot be at `data:image/png`'],
  ['cat.png', 'the file `cat.png` is not there'],
  ['notes.txt', 'the file `notes.txt` is not a picture'],
  ['.git/a.png', 'the file `.git/a.png` is hidden, or is in a hidden folder'],
  ['pets\\cat.png', 'the file `pets\\cat.png` has `\\` in its name'],
])('the picture %s', (written, expected) => {
  expect(imageOf(`'${written}'`)).toEqual(expected);
});

test('the version follows the bytes of a file, and not the spelling of its name', () => {
  const versionOf = (name: string, shade: number) =>
    read(pictured(name), { 'é/cat.png': png(shade) }).definition!.version;
  expect(versionOf('./e\u0301/x/../cat.png', 1)).toBe(versionOf('é/cat.png', 1));
  expect(versionOf('é/cat.png', 2)).not.toBe(versionOf('é/cat.png', 1));
  expect(read(pictured('/cat.png')).definition).not.toHaveProperty('files');
});

test('past the limit of a form’s bytes, no more files are opened', () => {
  const asked: string[] = [];
  const names = Array.from({ length: 13 }, (_, index) => `p${index}.png`);
  const { diagnostics } = readDefinition(pictured(...names), 'pets.yaml', undefined, (name) =>
    Buffer.concat([png(asked.push(name)), Buffer.alloc(9_900_000)]),
  );
  expect(diagnostics[0]!.message).toBe('the file `p10.png` takes the form’s files over the limit of 100 MB');
  expect(asked).toHaveLength(11);
});

test('pictures that a display cannot show get a warning, and a matrix has none', () => {
  const text = pictured('/cat.png');
  expect(read(text.replace('label: Pet', 'label: Pet\n    display: dropdown')).diagnostics).toMatchObject([
    { severity: 'warning', line: 6 },
  ]);
  const matrix =
    'name: M\nfields: [{ key: m, type: matrix, label: M, rows: [{ value: a, image: /a.png }], columns: [x] }]';
  expect(read(matrix).diagnostics[0]!.message).toContain('only the options of a `select`');
});

function site(files: Files) {
  const root = join(temporaryDirectory(), 'site');
  writeFiles(root, { 'package.json': '{}', '../outside.png': png(9), ...files });
  const messages = () =>
    check([join(root, 'content/surveys')]).diagnostics.map(({ message, fix }) => `${message}; ${fix}`);
  return { root, messages };
}

test('a file may be anywhere in the site, and is no definition', () => {
  const { root, messages } = site({
    'content/surveys/pets.yaml': pictured('cat.png', 'pets/dog.svg', '../../src/assets/fish.png'),
    'content/surveys/cat.png': png(1),
    'content/surveys/towns.csv': 'a\n1',
    'content/surveys/pets/dog.svg': svg(),
    'src/assets/fish.png': png(2),
  });
  expect(messages()).toEqual([]);
  const { definitions, contents } = readFolder('content/surveys', { root });
  expect(definitions.map(({ handle }) => handle)).toEqual(['pets']);
  expect([...contents.values()]).toEqual([png(1), svg(), png(2)]);
});

test('neither a name nor a link leads out of the site, and letter case counts', () => {
  const { root, messages } = site({
    'content/surveys/pets.yaml': pictured(
      '../../../outside.png',
      '../../../none.png',
      'link.png',
      'Cat.png',
      'box.png',
    ),
    'content/surveys/cat.png': png(1),
    'content/surveys/box.png/a.csv': 'a',
  });
  symlinkSync(join(root, '../outside.png'), join(root, 'content/surveys/link.png'));
  expect(messages()).toEqual([
    expect.stringContaining('`../../../outside.png` is outside the site'),
    expect.stringContaining('`../../../none.png` is outside the site'),
    expect.stringContaining('`link.png` is outside the site'),
    'the file `Cat.png` is not there; did you mean `cat.png`?',
    expect.stringContaining('`box.png` is not a plain file'),
  ]);
});

test('a kept reading gives way when a file comes, changes or goes wrong', () => {
  const { root } = site({ 'content/surveys/pets.yaml': pictured('cat.png') });
  const cache: FolderCache = new Map();
  const after = (bytes?: Uint8Array) => {
    if (bytes) writeFiles(root, { 'content/surveys/cat.png': bytes });
    return readFolder('content/surveys', { root, cache }).definitions[0];
  };
  expect(after()).toBeUndefined();
  const first = after(png(1));
  expect(after()).toBe(first);
  expect(after(png(2))!.files).toEqual({ 'cat.png': digestOf(png(2)) });
  expect(after(Buffer.from('x'))).toBeUndefined();
});

test('--against reads the earlier definition with its earlier files', () => {
  const { root } = site({
    'content/surveys/pets.yaml': pictured('old.png', '/b.png'),
    'content/surveys/old.png': png(1),
  });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.org', ...args], {
      cwd: root,
      stdio: 'pipe',
    });
  git('init');
  git('add', '.');
  git('commit', '-m', 'First');
  git('rm', 'content/surveys/old.png');
  writeFiles(root, { 'content/surveys/pets.yaml': pictured('/a.png') });
  expect(check([join(root, 'content/surveys')], 'HEAD').diagnostics).toMatchObject([
    { message: expect.stringContaining('pet2') },
  ]);
});

test('the thread for untrusted text gets each file once, and only from the shelf that it is given', async () => {
  const loaded: string[] = [];
  const digest = digestOf(png(77));
  const load = (wanted: string) => (loaded.push(wanted), png(77));
  const shelf = {
    digests: new Map([
      ['cat.png', digest],
      ['unused.png', 'other'],
    ]),
    load,
  };
  const source = { file: 'pets.yaml', text: pictured('cat.png') };
  for (let turn = 0; turn < 2; turn++)
    expect((await examine(source, BUILT_IN_TYPES, {}, shelf)).definition?.files).toEqual({
      'cat.png': digest,
    });
  expect(loaded).toEqual([digest]);
  expect((await examine(source, BUILT_IN_TYPES)).diagnostics[0]!.message).toContain('is not there');
  const lost = { digests: new Map([['cat.png', 'gone']]), load: () => undefined };
  expect((await examine(source, BUILT_IN_TYPES, {}, lost)).diagnostics[0]!.message).toContain('is not there');
});

test('a list of changes names a picture by its file', () => {
  const [before, after] = [1, 2].map(
    (shade) => read(pictured('cat.png'), { 'cat.png': png(shade) }).definition!,
  );
  const words = 'pet1\nThe picture cat.png';
  expect(differences(before, after!, describeFormat())).toMatchObject([
    { title: 'Pet', details: [{ name: 'Options', before: words, after: `${words}, with new content` }] },
  ]);
});
