import { defineCommand } from 'citty';
import { releasesOf, versionsIn } from '../publishing/versions.ts';
import { FORM_ARGS, storedForm } from './form-args.ts';
import { withStore } from './with-store.ts';

function aligned(rows: string[][]): string {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]!))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

export default defineCommand({
  meta: { name: 'versions', description: 'List a form’s versions, the latest first' },
  args: { ...FORM_ARGS, json: { type: 'boolean', description: 'Print a JSON list' } },
  run: ({ args }) =>
    withStore({ create: false }, async (store) => {
      const versions = versionsIn(await releasesOf(store, await storedForm(store, args)));
      const rows = versions.map(({ version, at, from, by, submissions, live }) => [
        version,
        at ?? '-',
        from,
        by?.replace(/\p{Cc}/gu, ' ') ?? '-',
        String(submissions),
        live ? 'live' : '',
      ]);
      const headings = ['VERSION', 'WHEN', 'FROM', 'BY', 'SUBMISSIONS', ''];
      console.log(args.json ? JSON.stringify(versions, null, 2) : aligned([headings, ...rows]));
    }),
});
