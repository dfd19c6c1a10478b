import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');
const IS_COMMENT = /^\s*(\/\*\*|\*|\/\/)/;

test('every command in a message starts with npx, as the package is installed in the site', () => {
  const names = globSync('*.ts', { cwd: join(ROOT, 'src/cli') }).map((file) => file.slice(0, -3));
  const bare = new RegExp(`(?<!npx )askwell (${names.join('|')}|versions|rollback|close|open)\\b`);
  const files = globSync('{src,integrations}/**/*.{ts,tsx,astro}', { cwd: ROOT });
  expect(files.length).toBeGreaterThan(100);
  const found = files.flatMap((file) =>
    readFileSync(join(ROOT, file), 'utf8')
      .split('\n')
      .filter((line) => !IS_COMMENT.test(line) && bare.test(line))
      .map((line) => `${file}: ${line.trim()}`),
  );
  expect(found).toEqual([]);
});
