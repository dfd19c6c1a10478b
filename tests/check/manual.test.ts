/** The manual and the source name the same settings, commands and flags. */
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { ROOT } from '../support/process.ts';

const read = (...patterns: string[]) =>
  globSync(patterns, { cwd: ROOT })
    .map((file) => readFileSync(join(ROOT, file), 'utf8'))
    .join('\n');
const manual = read('README.md', 'docs/*.md');

test('the deployment page has every setting', () => {
  const settings: string[] = [];
  readSettings(new Proxy({}, { get: (_target, name) => void settings.push(String(name)) }));
  const page = read('docs/deployment.md');
  expect(settings).toContain('ASKWELL_DATABASE_URL');
  expect(settings.filter((name) => !page.includes(name))).toEqual([]);
});

test('every setting in the manual is read somewhere', () => {
  const source = read(
    '{src,integrations,scripts}/**/*.{ts,mjs}',
    'bench/{measures,support}/*.ts',
    'tests/{model,editing,places,results}/*.ts',
  );
  expect(manual.match(/ASKWELL_[A-Z\d_]+/g)!.filter((name) => !source.includes(name))).toEqual([]);
});

const flagsOf = ({ args = {}, subCommands = {} }: any): string[] => [
  ...Object.keys(args).filter((name) => args[name].type !== 'positional'),
  ...Object.values(subCommands).flatMap(flagsOf),
];
const names = Array.from(read('src/cli/main.ts').matchAll(/^ +(\w+): async/gm), ([, name]) => name!);
const flags = new Map<string, string[]>();
for (const name of names) flags.set(name, flagsOf((await import(`../../src/cli/${name}.ts`)).default));

test.each(names)('the manual has `askwell %s` and its flags', (name) => {
  expect(manual).toMatch(new RegExp(`askwell (-- )?${name}\\b`));
  expect(flags.get(name)!.filter((flag) => !manual.includes(`--${flag}`))).toEqual([]);
});

test('every command line in the manual has a real command, and only its flags', () => {
  const lines = [...manual.matchAll(/(?:npx |`)askwell (\w+)([^`#|&\n]*)/g)];
  const wrong = lines.filter(([, name, rest]) => {
    const known = flags.get(name!);
    return (
      !known || [...rest!.matchAll(/ --([\w-]+)/g)].some(([, flag]) => ![...known, 'help'].includes(flag!))
    );
  });
  expect(lines.length).toBeGreaterThan(names.length);
  expect(wrong.map(([line]) => line)).toEqual([]);
});
