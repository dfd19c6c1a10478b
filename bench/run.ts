// npm run bench [names…]. Each file in measures/ is one measure, named after the file.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';
import { cleanUp } from '../tests/support/files.ts';
import { report, type Measure } from './support/result.ts';

const known = readdirSync(join(import.meta.dirname, 'measures')).map((file) => basename(file, '.ts'));
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) {
  console.error(`Unknown measure "${unknown}". The measures are: ${known.join(', ')}.`);
  process.exit(1);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const name of names) {
  const { default: measure } = (await import(`./measures/${name}.ts`)) as { default: Measure };
  try {
    if (!report(name, await measure())) process.exitCode = 1;
  } finally {
    await cleanUp();
  }
}
