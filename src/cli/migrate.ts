import { defineCommand } from 'citty';
import { readSettings } from '../config/settings.ts';
import { describePostgres, isPostgresUrl } from '../store/postgres/url.ts';
import { sqlitePath } from '../store/sqlite/path.ts';
import { uploadsFolder } from '../store/files/location.ts';

export default defineCommand({
  meta: { name: 'migrate', description: 'Copy the SQLite store into an empty PostgreSQL database' },
  args: {
    to: { type: 'string', required: true, valueHint: 'URL', description: 'postgres://user@host/database' },
  },
  async run({ args }) {
    const settings = readSettings();
    const url = args.to.trim();
    if (!isPostgresUrl(url)) throw new Error('--to must be a URL such as postgres://user@host/database.');
    const path = sqlitePath(settings.databaseUrl);
    if (!path)
      throw new Error(
        'ASKWELL_DATABASE_URL must name the SQLite store to copy, such as file:data/askwell.db.',
      );

    const { copyToPostgres } = await import('../store/postgres/copy.ts');
    const copied = await copyToPostgres(path, url);
    for (const { table, rows } of copied) console.log(`${table}\t${rows}`);
    console.error(
      `Copied ${path} to ${describePostgres(url)}. Set ASKWELL_DATABASE_URL to it, and start the server.`,
    );
    const hasUploads = copied.some(({ table, rows }) => table === 'uploads' && rows > 0);
    if (hasUploads && !settings.uploads && !settings.bucket) {
      console.error(`Uploaded files stay in ${uploadsFolder(settings)}. Set ASKWELL_UPLOADS to that folder.`);
    }
  },
});
