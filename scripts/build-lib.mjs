// Compiles the package into lib/. `--no-types` leaves out the declarations, which take most of the time.
// `prepare` runs this before the launcher has chosen a Node, so it must also work on Node 20.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { buildLibrary } from './library/build.mjs';

const { values } = parseArgs({ options: { 'no-types': { type: 'boolean' } } });

try {
  await buildLibrary(fileURLToPath(new URL('..', import.meta.url)), { types: !values['no-types'] });
} catch (error) {
  console.error(error instanceof SyntaxError ? error.message : error);
  process.exitCode = 1;
}
