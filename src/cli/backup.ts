import { resolve } from 'node:path';
import { defineCommand } from 'citty';
import { readSettings } from '../config/settings.ts';
import { sqlitePath } from '../store/sqlite/path.ts';
import { uploadsFolder } from '../store/files/location.ts';

export default defineCommand({
  meta: { name: 'backup', description: 'Copy the SQLite store and its uploads, even while the server runs' },
  args: {
    file: {
      type: 'positional',
      required: true,
      description: 'The copy to write. Uploads go to FILE.uploads',
    },
  },
  async run({ args }) {
    const settings = readSettings();
    const store = sqlitePath(settings.databaseUrl);
    if (!store) {
      throw new Error(
        'The store is PostgreSQL. Back it up with: pg_dump --format=custom --file=askwell.dump "$ASKWELL_DATABASE_URL"',
      );
    }
    const { backUp, uploadsBeside } = await import('../store/sqlite/backup.ts');
    const target = resolve(args.file);
    const folder = settings.bucket ? undefined : uploadsFolder(settings);
    const { submissions, uploads, missing } = await backUp(store, target, folder);
    console.log(`Copied the store to ${target} (submissions: ${submissions}).`);
    if (!folder)
      console.error('Uploads are in the bucket, and were not copied. Back it up with its own tools.');
    else if (uploads > 0) console.log(`Copied the uploads to ${uploadsBeside(target)} (files: ${uploads}).`);
    if (missing.length > 0) {
      console.error(
        `Not in ${folder}, and so not copied (files: ${missing.length}): ${missing.slice(0, 5).join(', ')}`,
      );
    }
  },
});
