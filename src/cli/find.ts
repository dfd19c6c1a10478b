import { defineCommand } from 'citty';
import {
  describeFound,
  EVERY_KIND,
  findEverywhere,
  parseSought,
  unsearchedIn,
} from '../results/search/find.ts';
import { allForms, type StoredForm } from '../store/forms.ts';
import { writeOutput } from './output.ts';
import { withStore } from './with-store.ts';
import { parseWorkspace } from './workspace.ts';

/** A mistyped workspace must not pass for one that holds nothing of the person. */
function formsIn(all: StoredForm[], typed?: string): StoredForm[] {
  if (all.length === 0) throw new Error('The database has no forms until the site has been served.');
  if (typed === undefined) return all;
  const name = parseWorkspace(typed);
  const byWorkspace = Map.groupBy(all, ({ workspace }) => workspace);
  const forms = byWorkspace.get(name);
  if (forms) return forms;
  const known = [...byWorkspace.keys()].join(', ');
  throw new Error(`No form is in the workspace "${name}". Those with forms are: ${known}.`);
}

export default defineCommand({
  meta: { name: 'find', description: 'Search every form for a person, and print one JSON line a hit' },
  args: {
    words: {
      type: 'positional',
      required: true,
      description: 'A name, an address or other words, which must all be there. Or an id',
    },
    workspace: { type: 'string', valueHint: 'name', description: 'Default: all of them' },
  },
  run({ args }) {
    const text = parseSought(args._.join(' '));
    return withStore({ create: false }, async (store) => {
      const forms = formsIn(await allForms(store.db), args.workspace);
      let total = 0;
      async function* lines(): AsyncGenerator<string> {
        for await (const found of findEverywhere(store, forms, text, { kinds: EVERY_KIND })) {
          total++;
          yield `${JSON.stringify({ ...describeFound(found), workspace: found.form.workspace })}\n`;
        }
      }
      await writeOutput(lines());
      if (total === 0) console.error('Nothing matches.');
      const unsearched = await unsearchedIn(store, forms);
      if (unsearched) console.error(unsearched);
    });
  },
});
