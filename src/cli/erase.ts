import { createInterface } from 'node:readline';
import { defineCommand } from 'citty';
import { readSettings } from '../config/settings.ts';
import { createLog } from '../errors/log.ts';
import { finishErasures, STRAY_COPIES, type DeletionServices } from '../results/erasure/finish.ts';
import { eraseWholes } from '../results/erasure/wholes.ts';
import type { Actor } from '../store/accounts/person.ts';
import { locate, type Located } from '../store/erasure/wholes.ts';
import { openFiles } from '../store/files/location.ts';
import { handleIn } from '../store/forms/id.ts';
import { erasePartsOf, selectionIn } from './erase-parts.ts';
import { commandUser } from './with-publisher.ts';
import { withStore } from './with-store.ts';

const IDS_AT_ONCE = 1000;
const NOT_SQLITE =
  'Askwell compacts only SQLite. PostgreSQL keeps deleted rows in its files until its administrator runs VACUUM FULL, and in its log and backups until those expire.';

/** A line of `askwell find`, or an id as it may be pasted. */
function idIn(text: string): string {
  const [, quoted] = /^\s*{.*?"id"\s*:\s*"([^"]*)"/.exec(text) ?? [];
  return (quoted ?? text).replace(/^[\s"'“‘]+|[\s"'”’,]+$/g, '').toLowerCase();
}

/** Reading is bounded, as a pipe may bring any number. */
async function* batchesOf(given: string[]): AsyncGenerator<string[]> {
  const ids = new Set(given.filter((each) => each !== '-').map(idIn));
  for await (const line of given.includes('-') ? createInterface({ input: process.stdin }) : []) {
    if (line.trim()) ids.add(idIn(line));
    if (ids.size < IDS_AT_ONCE) continue;
    yield [...ids];
    ids.clear();
  }
  yield [...ids];
}

function unknownId(id: string): string {
  return `No submission, partial or invitation has the id ${JSON.stringify(id.slice(0, 100))}.`;
}

function nameOf({ kind, id, form }: Located): string {
  return `${kind} ${id} of ${handleIn(form)}`;
}

async function eraseBatch(
  services: DeletionServices,
  ids: string[],
  actor: Actor,
  isDry: boolean,
): Promise<void> {
  const found: Located[] = [];
  for (const id of ids) {
    const located = await locate(services.store.db, id);
    if (located) found.push(located);
    else {
      console.error(`askwell: ${unknownId(id)}`);
      process.exitCode = 1;
    }
  }
  if (!isDry) await eraseWholes(services, found, actor);
  const done = isDry ? 'Would erase' : 'Erased';
  for (const each of found)
    console.log(
      each.erasedAt
        ? `The ${nameOf(each)} was already erased, at ${each.erasedAt}.`
        : `${done} the ${nameOf(each)}.`,
    );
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
      description: 'As `askwell find` prints them. With -, one a line from standard input',
    },
    answer: {
      type: 'string',
      valueHint: 'paths',
      description: 'Only these answers or instances, such as email,guests[1]',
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
      else for await (const ids of batchesOf(args._)) await eraseBatch(services, ids, actor, isDry);
      if (!isDry) await finish(services, !!args.compact);
    });
  },
});
