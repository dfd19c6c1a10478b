import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defineCommand } from 'citty';
import { readDefinition } from '../definition/read.ts';
import { readContentFile, writeContentFile } from '../editing/content-folder.ts';
import { CONTENT_FOLDER } from './content-folder.ts';
import { findDraft, listDrafts, type FormDraft } from '../store/drafts.ts';
import { revisionOf } from '../editing/text.ts';
import { withStore } from './with-store.ts';

export default defineCommand({
  meta: { name: 'pull', description: 'Write the Studio’s drafts into the content folder' },
  args: {
    handle: { type: 'positional', required: false, description: 'Default: every form that has a draft' },
    dir: {
      type: 'string',
      default: CONTENT_FOLDER,
      valueHint: 'folder',
      description: 'The content folder',
    },
    force: { type: 'boolean', description: 'Overwrite files that have changes of their own' },
  },
  async run({ args: { handle, dir, force } }) {
    if (!existsSync(dir))
      throw new Error(`There is no folder ${dir}. Run this in your project, or name the folder with --dir.`);
    await withStore({ create: false }, async (store) => {
      const all = await listDrafts(store.db);
      const wanted = all.filter((draft) => handle === undefined || draft.handle === handle.normalize());
      if (handle !== undefined && wanted.length === 0) {
        const drafted = all.map((draft) => draft.handle).join(', ') || 'none';
        throw new Error(`"${handle}" has no draft. Forms with one: ${drafted}.`);
      }
      if (all.length === 0) console.error('There are no drafts.');
      for (const each of wanted) {
        const draft = await findDraft(store.db, each.workspace, each.handle);
        try {
          if (draft) console.log(pull(draft, dir, !!force));
        } catch (error) {
          // One refusal does not hold up the other drafts.
          console.error(`askwell: ${(error as Error).message}`);
          process.exitCode = 1;
        }
      }
    });
  },
});

function pull(draft: FormDraft, folder: string, force: boolean): string {
  const local = readContentFile(folder, draft.handle);
  const path = join(folder, local?.file ?? draft.file);
  if (revisionOf(local?.text) === revisionOf(draft.text)) return `${path} already matches its draft.`;
  if (local) {
    const owner = readDefinition(local.text, local.file).definition?.workspace ?? draft.workspace;
    if (owner !== draft.workspace) {
      throw new Error(
        `${path} belongs to the workspace ${owner}, but the draft is from ${draft.workspace}. It was left alone.`,
      );
    }
    if (local.file.normalize() !== draft.file.normalize()) {
      throw new Error(`${path} has the handle of the draft ${draft.file}. Rename or remove it first.`);
    }
  }
  if (!force && !draft.ancestors.includes(revisionOf(local?.text))) {
    const change = local
      ? 'has changes that the draft does not have'
      : 'was removed after the draft was begun';
    throw new Error(`${path} ${change}. Pass --force to write the draft anyway.`);
  }
  if (!writeContentFile(folder, { file: local?.file ?? draft.file, text: draft.text }, local)) {
    throw new Error(`${path} changed during the pull. It was left alone.`);
  }
  return `Wrote ${path}, saved by ${draft.savedBy} at ${draft.savedAt}.`;
}
