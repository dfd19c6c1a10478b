import { existsSync } from 'node:fs';
import { defineCommand } from 'citty';
import { loadFieldTypes } from '../bundle/field-types.ts';
import { publishedToPull, pullDraft, pullPublished } from '../publishing/pull.ts';
import { findDraft, listDrafts } from '../store/drafts.ts';
import { findLive, type Live } from '../store/publishing/live.ts';
import { listStandings } from '../store/publishing/standings.ts';
import { CONTENT_FOLDER } from './content-folder.ts';
import { knownForms } from './form-args.ts';
import { withStore } from './with-store.ts';

/** One refusal does not hold up the other forms. */
async function report(pulling: Promise<string>): Promise<void> {
  try {
    console.log(await pulling);
  } catch (error) {
    console.error(`askwell: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}

export default defineCommand({
  meta: {
    name: 'pull',
    description: 'Write published text, and the Studio’s drafts, into the content folder',
  },
  args: {
    handle: {
      type: 'positional',
      required: false,
      description: 'Default: every form that has something to pull',
    },
    dir: {
      type: 'string',
      default: CONTENT_FOLDER,
      valueHint: 'folder',
      description: 'The content folder',
    },
    drafts: {
      type: 'boolean',
      description: 'Where a form has both, write its draft and not its published text',
    },
    force: {
      type: 'boolean',
      description: 'Overwrite files that have changes of their own, and write drafts that have errors',
    },
  },
  async run({ args: { handle, dir, drafts: prefersDrafts, force } }) {
    if (!existsSync(dir))
      throw new Error(`There is no folder ${dir}. Run this in your project, or name the folder with --dir.`);
    const destination = { folder: dir, force: !!force, types: await loadFieldTypes() };
    const isWanted = (each: { handle: string }): boolean =>
      handle === undefined || each.handle === handle.normalize();
    await withStore({ create: false }, async (store) => {
      const { db } = store;
      const allDrafts = await listDrafts(db);
      const drafts = allDrafts.filter(isWanted);
      const hasDraft = (name: string): boolean => drafts.some((draft) => draft.handle === name);
      const archived = (await listStandings(db)).filter(({ standing }) => standing === 'archived');
      // A form that was archived before it ever had a file, as after a mistake, gets one only if it is named.
      const isShelved = ({ form, deployed }: Live): boolean =>
        handle === undefined && !deployed && archived.some((each) => each.form === form);
      const published = (await publishedToPull(db, dir)).filter(
        (live) => isWanted(live) && !isShelved(live) && !(prefersDrafts && hasDraft(live.handle)),
      );
      if (drafts.length + published.length === 0) {
        if (handle !== undefined && !(await findLive(db, handle.normalize()))?.actor) {
          await knownForms(store, handle.normalize());
          const drafted = allDrafts.map((draft) => draft.handle).join(', ') || 'none';
          throw new Error(`"${handle}" has no draft. Forms with one: ${drafted}.`);
        }
        console.error('There are no drafts, and nothing published is left to pull.');
      }
      for (const live of published) await report(pullPublished(db, live, destination));
      for (const { workspace, handle: name } of drafts) {
        const draft = await findDraft(db, workspace, name);
        if (published.some((live) => live.handle === name))
          console.error(
            `${name} also has a draft, which was not written. For it: npx askwell pull ${name} --drafts`,
          );
        else if (draft) await report(pullDraft(db, draft, destination));
      }
    });
  },
});
