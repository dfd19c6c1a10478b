import { join } from 'node:path';
import { expect, test } from 'vitest';
import { untilLive } from '../publishing/support.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { listsSite } from './site.ts';
import { REGION, town, TOWNS } from './support.ts';

test.each(['SQLite', 'PostgreSQL'])(
  'on %s, a published list replaces the built one, whose answers keep their labels',
  async (engine) => {
    const databaseUrl = engine === 'SQLite' ? undefined : await (await startPostgres()).createDatabase();
    const server = await startServer(await listsSite(), { databaseUrl });
    async function cli(...args: string[]) {
      const { code, stdout, output } = await server.cli(args);
      expect(code, output).toBe(0);
      return stdout;
    }
    const send = (answers: object) =>
      fetch(`${server.url}/api/v1/f/trip/page`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(answers),
      });
    expect((await send({ area: 'north', town: '0102' })).status).toBe(201);
    await cli('seed', 'rihla', '--count', '3');

    const folder = temporaryDirectory();
    const text = `name: Trip\nfields: [${REGION}, ${town('other: true')}]`;
    writeFiles(folder, { 'trip.yaml': text, 'towns.csv': TOWNS.replace('0102,Geneva', '0105,Bern') });
    await untilLive([server], 'trip', (await cli('publish', join(folder, 'trip.yaml'))).trim());
    expect((await send({ area: 'north', town: '0102' })).status).toBe(400);
    expect((await send({ area: 'north', town: 'Bern' })).status).toBe(201);
    expect(await cli('export', 'trip', '--labels')).toMatch(/Geneva[^]*Bern/);
  },
);
