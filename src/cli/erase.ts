import { defineCommand } from 'citty';
import { readSettings } from '../config/settings.ts';
import { createLog } from '../errors/log.ts';
import { finishErasures, STRAY_COPIES, type DeletionServices } from '../results/erasure/finish.ts';
import { eraseWholes } from '../results/erasure/wholes.ts';
import type { Actor } from '../store/accounts/person.ts';
import { locate, type Located } from '../store/erasure/wholes.ts';
import { openFiles } from '../store/files/location.ts';
import { batchesOf, fullNameOf, idIn, nameOf, quote, type Asked } from './erase-lines.ts';
import { erasePartsOf, selectionIn } from './erase-parts.ts';
import { commandUser } from './with-publisher.ts';
import { withStore } from './with-store.ts';

const NOT_SQLITE =
  'Askwell compacts only SQLite. PostgreSQL keeps deleted rows in its files until its administrator runs VACUUM FULL, and in its log and backups until those expire.';

function unknownId(id: string): string {
  return `No submission, partial or invitation has the id ${quote(id.slice(0, 100))}.`;
}

function heldBack(name: string, { id, caution, flags }: Asked, isDry: boolean): string {
  return [
    `${isDry ? 'Would keep' : 'Kept'} the ${name}. ${caution}`,
    flags && `  To erase only that: npx askwell erase ${id} ${flags}`,
    `  To erase it whole:  npx askwell erase ${id}`,
  ]
    .filter(Boolean)
    .join('\n');
}

async function eraseBatch(
  services: DeletionServices,
  batch: Asked[],
  actor: Actor,
  isDry: boolean,
): Promise<void> {
  const { store } = services;
  const found: Located[] = [];
  for (const asked of batch) {
    const located = await locate(store.db, asked.id);
    if (!located) {
      console.error(`askwell: ${unknownId(asked.id)}`);
      process.exitCode = 1;
    } else if (asked.caution && !located.erasedAt) {
      console.log(heldBack(await fullNameOf(store, located), asked, isDry));
      if (!isDry) process.exitCode = 1;
    } else found.push(located);
  }
  if (!isDry) await eraseWholes(services, found, actor);
  for (const each of found) {
    if (each.erasedAt) console.log(`The ${nameOf(each)} was already erased, at ${each.erasedAt}.`);
    else
      console.log(
        isDry ? `Would erase the ${await fullNameOf(store, each)}.` : `Erased the ${nameOf(each)}.`,
      );
  }
}

async function onlySubmission({ store }: DeletionServices, given: string[]): Promise<Located> {
  if (given.length !== 1 || given[0] === '-')
    throw new Error('--answer, --earlier and --note take exactly one id.');
  const found = await locate(store.db, idIn(given[0]!));
  if (!found) throw new Error(unknownId(given[0]!));
  if (found.kind !== 'submission') throw new Error(`The ${nameOf(found)} can only be erased whole.`);
  return found;
}

async function finish(services: DeletionServices, isAsked: boolean): Promise<void> {
  const { unfinished, awaitsCompaction } = await finishErasures(services, { isAsked });
  if (unfinished)
    throw new Error(
      `${unfinished} To finish, run the command again${isAsked ? '' : ', or leave it to a running server'}.`,
    );
  if (awaitsCompaction) console.error(STRAY_COPIES);
  else if (isAsked) console.log(services.store.wipe ? 'The database is compacted.' : NOT_SQLITE);
}

export default defineCommand({
  meta: {
    name: 'erase',
    description: 'Erase submissions, partials or invitations of any form, or parts of one submission',
  },
  args: {
    ids: {
      type: 'positional',
      required: false,
      description:
        'With -, ids or the lines of `npx askwell find` from standard input. A line with a caution is kept',
    },
    answer: {
      type: 'string',
      valueHint: 'paths',
      description:
        'Only these answers or instances, as `npx askwell find` gives them. Instances count from 0: guests[1] is the second guest',
    },
    earlier: {
      type: 'string',
      valueHint: 'keys',
      description: 'Only what these answers held before their edits',
    },
    note: { type: 'string', valueHint: 'numbers', description: 'Only these notes. The oldest is 1' },
    revision: {
      type: 'string',
      valueHint: 'number',
      description: 'From --dry-run. Nothing is erased if the submission has changed since',
    },
    'dry-run': { type: 'boolean', description: 'Say what would go, and change nothing' },
    compact: {
      type: 'boolean',
      description:
        'Rewrite SQLite’s file without stray copies, whatever its size. Submissions wait meanwhile',
    },
  },
  async run({ args, rawArgs }) {
    const selection = selectionIn(rawArgs);
    const isDry = !!args['dry-run'];
    if (args._.length === 0 && (!args.compact || selection || isDry))
      throw new Error('Name at least one id. To find a person’s: npx askwell find TEXT');
    if (args.revision !== undefined && !selection)
      throw new Error('--revision goes with --answer, --earlier or --note.');
    await withStore({ create: false }, async (store) => {
      const services = { store, files: openFiles(readSettings()), log: createLog('silent') };
      const actor = { id: '', name: `${commandUser()} (command line)` };
      const partly = selection && (await onlySubmission(services, args._));
      if (partly && !partly.erasedAt)
        await erasePartsOf(services, partly, selection, { ...args, actor, isDry });
      else for await (const batch of batchesOf(args._)) await eraseBatch(services, batch, actor, isDry);
      if (!isDry) await finish(services, !!args.compact);
    });
  },
});
