#!/usr/bin/env node
import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import { defineCommand, runCommand, runMain } from 'citty';
import { checkArguments } from './check-arguments.ts';

const { version } = createRequire(import.meta.url)('askwell/package.json') as { version: string };

const askwell = defineCommand({
  meta: { name: 'askwell', version, description: 'Serve surveys and read their submissions' },
  subCommands: {
    serve: async () => (await import('./serve.ts')).default,
    export: async () => (await import('./export.ts')).default,
    find: async () => (await import('./find.ts')).default,
    summary: async () => (await import('./summary.ts')).default,
    erase: async () => (await import('./erase.ts')).default,
    erasures: async () => (await import('./erasures.ts')).default,
    check: async () => (await import('./check.ts')).default,
    new: async () => (await import('./new.ts')).default,
    schema: async () => (await import('./schema.ts')).default,
    migrate: async () => (await import('./migrate.ts')).default,
    move: async () => (await import('./move.ts')).default,
    backup: async () => (await import('./backup.ts')).default,
    publish: async () => (await import('./publish.ts')).default,
    versions: async () => (await import('./versions.ts')).default,
    rollback: async () => (await import('./rollback.ts')).default,
    close: async () => (await import('./close.ts')).default,
    open: async () => (await import('./open.ts')).default,
    pull: async () => (await import('./pull.ts')).default,
    user: async () => (await import('./user.ts')).default,
    token: async () => (await import('./token.ts')).default,
    doctor: async () => (await import('./doctor.ts')).default,
    seed: async () => (await import('./seed.ts')).default,
    key: async () => (await import('./key.ts')).default,
    invite: async () => (await import('./invite.ts')).default,
    share: async () => (await import('./share.ts')).default,
    webhook: async () => (await import('./webhook.ts')).default,
    types: async () => (await import('./types.ts')).default,
    import: async () => (await import('./import.ts')).default,
  },
});

const rawArgs = process.argv.length > 2 ? process.argv.slice(2) : ['--help'];
const asksForHelp = rawArgs.includes('--help') || rawArgs.includes('-h');
const asksForVersion = ['--version', '-v'].includes(rawArgs.join(' '));

try {
  // `runMain` answers these two well, but shows a failure with a stack, or with usage on standard output.
  if (asksForHelp || asksForVersion) await runMain(askwell, { rawArgs });
  else {
    await checkArguments(askwell, rawArgs, 'npx askwell');
    await runCommand(askwell, { rawArgs });
  }
} catch (error) {
  // These are faults in our code, and a report of one needs the stack.
  const isBug = [TypeError, ReferenceError, RangeError, SyntaxError].some((kind) => error instanceof kind);
  if (isBug || !(error instanceof Error)) throw error;
  console.error(`askwell: ${stripVTControlCharacters(error.message)}`);
  process.exitCode = 1;
}
