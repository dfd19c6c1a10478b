import { basename } from 'node:path';
import { defineCommand } from 'citty';
import { codeFrame } from '../check/code-frame.ts';
import { readSource } from '../definition/file.ts';
import { counted } from '../i18n/counted.ts';
import { publish, refuseIfFilesOnly } from '../publishing/publish.ts';
import { review } from '../publishing/review.ts';
import { formatDiagnostic, isError, type Diagnostic } from '../syntax/diagnostic.ts';
import { commandUser, withPublisher } from './with-publisher.ts';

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
    if (typeof text !== 'string') throw new Error(formatDiagnostic(text));
    const show = (diagnostics: Diagnostic[]): void => {
      for (const each of diagnostics)
        console.error(`${formatDiagnostic({ ...each, file })}\n${codeFrame(text, each)}\n`);
    };

    await withPublisher(async (publisher) => {
      refuseIfFilesOnly(publisher);
      const source = { file: basename(file), text };
      const { definition, diagnostics, failures, harm, live } = await review(publisher, source);
      show([...diagnostics, ...failures, ...harm]);
      const errors = [...diagnostics, ...failures].filter(isError).length;
      if (!definition || errors > 0)
        throw new Error(`Nothing was published: ${file} has ${counted(errors, 'error')}.`);
      if (harm.some(isError) && !force)
        throw new Error(
          'Nothing was published, because this edit harms stored answers. Pass --force to publish it anyway.',
        );

      const publication = { definition, source, actor: commandUser(), replaces: live?.seq ?? 0 };
      const isNew = await publish(publisher, { ...publication, origin: 'cli' });
      console.error(
        isNew ? `Published ${definition.handle}.` : `That text of ${definition.handle} is live already.`,
      );
      console.log(definition.version);
    });
  },
});
