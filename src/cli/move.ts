import { defineCommand } from 'citty';
import { hasOwner, noOwnerAdvice } from '../accounts/members.ts';
import { findDraft } from '../store/drafts.ts';
import type { FormName } from '../store/forms/id.ts';
import type { StoredForm } from '../store/forms.ts';
import { describeHoldings, holdingsOf, isEmpty, otherHolders } from '../store/holdings.ts';
import { moveForm } from '../store/forms/move.ts';
import { formIn, HANDLE, knownForms } from './form-args.ts';
import { parseWorkspace } from './workspace.ts';
import type { Db } from '../store/db.ts';
import { withStore } from './with-store.ts';

const REPORT_EVERY_MS = 5000;

export default defineCommand({
  meta: {
    name: 'move',
    description: 'Carry a form’s submissions, destinations, keys and invitations to another workspace',
  },
  args: {
    handle: HANDLE,
    to: {
      type: 'string',
      required: true,
      valueHint: 'workspace',
      description: 'The workspace that gets them',
    },
    from: {
      type: 'string',
      valueHint: 'workspace',
      description: 'Where several others have used the handle',
    },
  },
  async run({ args }) {
    const target = { handle: args.handle.normalize(), workspace: parseWorkspace(args.to) };
    const from = args.from === undefined ? undefined : parseWorkspace(args.from);
    if (from === target.workspace) throw new Error('--from and --to name the same workspace.');
    await withStore({ create: false }, async (store) => {
      const forms = await knownForms(store, target.handle);
      const source = from === undefined ? await onlySource(store.db, forms, target) : formIn(forms, from);
      if (!source) {
        console.log(
          `Nothing to move: no workspace but "${target.workspace}" holds anything of ${target.handle}.`,
        );
        return;
      }
      await refuseMistypedTarget(store.db, source, target.workspace, forms[0]!);
      await move(store.db, source, target.workspace);
      await sayWhatIsLeft(store.db, source, target.workspace, forms[0]!);
    });
  },
});

/** Two teams' answers cannot be parted again, so it never guesses between them. */
async function onlySource(db: Db, forms: StoredForm[], target: FormName): Promise<StoredForm | undefined> {
  const holders = await otherHolders(db, target);
  if (holders.length > 1) {
    const list = holders.map(({ workspace, holdings }) => `"${workspace}" has ${describeHoldings(holdings)}`);
    throw new Error(
      `Several workspaces have used ${target.handle}: ${list.join('; ')}. Nothing was moved. Choose one with --from.`,
    );
  }
  if (holders.length === 1) return formIn(forms, holders[0]!.workspace);
  // An empty form still shows in its old workspace's Studio until it is moved.
  return forms.find(({ workspace, recency }) => workspace !== target.workspace && recency > 0);
}

/** Once the form is deployed in its new workspace, a third name that nobody owns is most likely mistyped. */
async function refuseMistypedTarget(db: Db, source: StoredForm, to: string, last: StoredForm): Promise<void> {
  const { handle, workspace: served, recency } = last;
  if (recency === 0 || served === source.workspace || served === to || (await hasOwner(db, to))) return;
  throw new Error(
    `${handle} is in "${served}" now, and "${to}" has no owner. Nothing was moved. ` +
      `Correct --to, or first run: npx askwell user add EMAIL --workspace ${to}`,
  );
}

async function move(db: Db, source: StoredForm, workspace: string): Promise<void> {
  const holdings = await holdingsOf(db, source.id);
  let reportedAt = performance.now();
  try {
    const turns = moveForm(db, source, workspace);
    while (!(await turns.next()).done) {
      if (performance.now() - reportedAt < REPORT_EVERY_MS) continue;
      reportedAt = performance.now();
      console.error(`Still to move: ${describeHoldings(await holdingsOf(db, source.id))}`);
    }
  } catch (cause) {
    const { message } = cause as Error;
    throw new Error(`The move stopped, and nothing is lost. Run it again to finish. ${message}`, { cause });
  }
  const what = isEmpty(holdings) ? ', which held nothing' : `: ${describeHoldings(holdings)}`;
  console.log(`Moved ${source.handle} from "${source.workspace}" to "${workspace}"${what}.`);
}

async function sayWhatIsLeft(db: Db, source: StoredForm, to: string, last: StoredForm): Promise<void> {
  const { handle, workspace: from } = source;
  if (last.workspace === from && last.recency > 0) {
    console.error(
      `The form was last deployed in "${from}". Until its file has "workspace: ${to}" and is deployed, its keys and ` +
        `invitations are refused, and new submissions stay in "${from}", undelivered. Then run this again.\n` +
        `Meanwhile its limit counts from zero. If "${to}" was a slip, run: npx askwell move ${handle} --from ${to} --to ${from}`,
    );
  }
  if (await findDraft(db, from, handle))
    console.error(`A draft of ${handle} stays in "${from}", whose owners can download or discard it.`);
  if (!(await hasOwner(db, to))) console.error(noOwnerAdvice(to));
}
