import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { judge } from '../../src/engine/judge.ts';
import { importSiteTypes } from '../../src/fields/custom/site-types.ts';
import { engineFor, SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { takesFiles } from '../../src/intake/uploads/file-fields.ts';

test.each(['signature', 'location'])('a site’s own type named %s keeps its meaning', async (name) => {
  const types = await importSiteTypes(
    `export default { ${name}: { extends: 'text', description: 'Ours', read: (raw) => raw.toUpperCase() } }`,
  );
  const yaml = `name: Own\nfields: [{ key: it, type: ${name}, label: It, maxLength: 20 }]`;
  const own = localise(readDefinition(yaml, 'own.yaml', types).definition!);
  expect(own.form.pages[0]!.fields).toMatchObject([{ type: 'text', custom: name }]);
  expect(takesFiles(own.form)).toBe(false);
  expect(judge(engineFor(types), own, { it: 'room 1' }).answers).toEqual({ it: 'ROOM 1' });
  // A stored version is also read where the site's types are not loaded, or after the site has dropped this one.
  expect(judge(SERVER_ENGINE, own, { it: '1, 2' })).toMatchObject({ answers: { it: '1, 2' }, faults: [] });

  // Nor does it take over a version that was stored with the built-in type.
  const builtIn = localise(readDefinition(yaml.replace(', maxLength: 20', ''), 'own.yaml').definition!);
  expect(judge(engineFor(types), builtIn, { it: '1, 2' }).answers.it).toBeTypeOf('object');
});
