import { basename, dirname, extname, resolve } from 'node:path';
import { defineCommand } from 'citty';
import { codeFrame } from '../check/code-frame.ts';
import { readSource } from '../definition/file.ts';
import type { Definition } from '../engine/form.ts';
import { counted } from '../i18n/counted.ts';
import { publish, refuseIfFilesOnly } from '../publishing/publish.ts';
import { review } from '../publishing/review.ts';
import type { Live } from '../store/publishing/live.ts';
import { formatDiagnostic, isError, type Diagnostic } from '../syntax/diagnostic.ts';
import { CONTENT_FOLDER } from './content-folder.ts';
import { commandUser, withPublisher } from './with-publisher.ts';
import { examine } from '../check/examine.ts';
import { EMPTY_SHELF } from '../check/file-shelf.ts';

/** A mistyped file name must not pass for an edit. */
function news({ handle }: Definition, earlier: Definition | undefined): string {
  return earlier ? `Published ${handle}.` : `Published ${handle}, which is a new form.`;
}

/** No file has had this text, so the one at hand cannot have grown from it. */
function isUnpulled({ origin, revision, deployed, pulled }: Live): boolean {
  return (origin === 'studio' || origin === 'agent') && ![deployed, ...pulled].includes(revision);
}

function replacedWarning({ handle, version, actor, at }: Live): string {
  return (
    `warning: this replaced what ${actor} published in the Studio at ${at}, which was never pulled. ` +
    `To bring that back: npx askwell rollback ${handle} ${version}`
  );
}

export default defineCommand({
  meta: { name: 'publish', description: 'Check a definition, run its tests, and make it live with no build' },
  args: {
    file: {
      type: 'positional',
      required: true,
      description: 'Its name, without the extension, is the handle',
    },
    force: { type: 'boolean', description: 'Publish an edit that harms stored answers' },
  },
  async run({ args: { file, force } }) {
    const text = readSource(file, file);
    if (typeof text !== 'string') {
      const hint = `Name the definition’s file, such as ${CONTENT_FOLDER}/${file}.yaml.`;
      throw new Error(extname(file) ? formatDiagnostic(text) : hint);
    }
    const show = (diagnostics: Diagnostic[]): void => {
      for (const each of diagnostics)
        console.error(`${formatDiagnostic({ ...each, file })}\n${codeFrame(text, each)}\n`);
    };

    await withPublisher(async (publisher) => {
      refuseIfFilesOnly(publisher);
      const source = { file: basename(file), text };
      const shelf = { ...EMPTY_SHELF, folder: resolve(dirname(file)) };
      const reviewed = await review(publisher, source, (wanted) =>
        examine(source, publisher.types, { ...wanted, contents: true }, shelf),
      );
      const { definition, diagnostics, failures, errors, harm, rewordings, live, liveDefinition, replaces } =
        reviewed;
      show([...diagnostics, ...failures, ...harm]);
      for (const words of rewordings) console.error(`${file}: warning: ${words}`);
      if (!definition || errors.length > 0)
        throw new Error(`Nothing was published: ${file} has ${counted(errors.length, 'error')}.`);
      if (harm.some(isError) && !force)
        throw new Error(
          'Nothing was published, because this edit harms stored answers. Pass --force to publish it anyway.',
        );

      const publication = { definition, source, contents: reviewed.contents, actor: commandUser(), replaces };
      const isNew = await publish(publisher, { ...publication, origin: 'cli' });
      console.error(
        isNew ? news(definition, liveDefinition) : `That text of ${definition.handle} is live already.`,
      );
      if (isNew && live && isUnpulled(live)) console.error(replacedWarning(live));
      console.log(definition.version);
    });
  },
});
