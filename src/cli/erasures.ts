import { defineCommand } from 'citty';
import type { Db } from '../store/db.ts';
import { listErasures } from '../store/erasure/log.ts';
import { allForms, type StoredForm } from '../store/forms.ts';
import { knownForms } from './form-args.ts';
import { writeOutput } from './output.ts';
import { withStore } from './with-store.ts';
import { parseWorkspace } from './workspace.ts';

const AT_ONCE = 1000;

async function* linesOf(db: Db, forms: StoredForm[]): AsyncGenerator<string> {
  const byId = new Map(forms.map((form) => [form.id, form]));
  for (let before: number | undefined; ;) {
    const entries = await listErasures(db, [...byId.keys()], { before, limit: AT_ONCE });
    for (const { at, actor_name: by, form, kind, subject: id, part, total } of entries) {
      const { handle, workspace } = byId.get(form)!;
      const what = id ? { id, part: part ?? undefined } : { total };
      yield `${JSON.stringify({ at, by: by || undefined, workspace, form: handle, kind, ...what })}\n`;
    }
    if (entries.length < AT_ONCE) return;
    before = entries.at(-1)!.seq;
  }
}

export default defineCommand({
  meta: { name: 'erasures', description: 'Print the log of erasures as JSON lines, the newest first' },
  args: {
    handle: { type: 'positional', required: false, description: 'Only this form’s' },
    workspace: { type: 'string', description: 'Only this workspace’s' },
  },
  async run({ args }) {
    const wanted = args.workspace === undefined ? undefined : parseWorkspace(args.workspace);
    await withStore({ create: false }, async (store) => {
      const known = args.handle ? await knownForms(store, args.handle.normalize()) : await allForms(store.db);
      const forms = known.filter(({ workspace }) => workspace === (wanted ?? workspace));
      if (wanted && forms.length === 0)
        throw new Error(`The workspace "${wanted}" has no ${args.handle ?? 'form'}.`);
      await writeOutput(linesOf(store.reports, forms));
    });
  },
});
