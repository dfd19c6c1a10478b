import { defineCommand } from 'citty';
import { check } from '../check/check.ts';
import { codeFrame } from '../check/code-frame.ts';
import { formatDiagnostic, isError } from '../syntax/diagnostic.ts';
import { loadFieldTypes } from '../bundle/field-types.ts';
import { CONTENT_FOLDER } from './content-folder.ts';

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export default defineCommand({
  meta: { name: 'check', description: 'Find the faults in definitions, and run their tests, with no build' },
  args: {
    files: {
      type: 'positional',
      required: false,
      description: `Files or folders. Default: ${CONTENT_FOLDER}`,
    },
    against: {
      type: 'string',
      valueHint: 'git ref',
      description: 'Also report edits that would break or split earlier answers',
    },
    json: { type: 'boolean', description: 'Print one JSON object' },
  },
  async run({ args }) {
    const paths = args._.length > 0 ? args._ : [CONTENT_FOLDER];
    const { diagnostics, sources, tests } = check(paths, args.against, await loadFieldTypes());
    const errors = diagnostics.filter(isError).length;
    const warnings = diagnostics.length - errors;
    if (errors > 0) process.exitCode = 1;
    if (args.json) {
      const report = { ok: errors === 0, files: sources.size, tests, errors, warnings, diagnostics };
      console.log(JSON.stringify(report, null, 2));
      return;
    }
    for (const diagnostic of diagnostics) {
      const source = sources.get(diagnostic.file);
      console.log(`${formatDiagnostic(diagnostic)}\n${source ? `${codeFrame(source, diagnostic)}\n` : ''}`);
    }
    console.log(
      `${plural(sources.size, 'file')} and ${plural(tests, 'test')}: ${plural(errors, 'error')}, ${plural(warnings, 'warning')}.`,
    );
  },
});
