import { defineCommand } from 'citty';
import { publish, refuseIfFilesOnly } from '../publishing/publish.ts';
import { planRollback } from '../publishing/rollback.ts';
import { listVersionNames } from '../store/forms/versions.ts';
import { HANDLE, storedForm } from './form-args.ts';
import { commandUser, withPublisher } from './with-publisher.ts';

export default defineCommand({
  meta: { name: 'rollback', description: 'Make an earlier version of a form live' },
  args: {
    handle: HANDLE,
    version: { type: 'positional', required: true, description: 'From `npx askwell versions`' },
  },
  run: ({ args }) =>
    withPublisher(async (publisher) => {
      refuseIfFilesOnly(publisher);
      const { id, handle } = await storedForm(publisher.store, args);
      const version = args.version.trim().toLowerCase();
      if (!(await listVersionNames(publisher.store.db, id)).includes(version))
        throw new Error(
          `${handle} has no version "${args.version}". To list them: npx askwell versions ${handle}`,
        );
      const { harm, ...plan } = await planRollback(publisher, id, version);
      const isNew = await publish(publisher, { ...plan, origin: 'rollback', actor: commandUser() });
      for (const { message } of harm) console.error(`warning: ${message}`);
      console.error(isNew ? `Rolled ${handle} back.` : `That version of ${handle} is live already.`);
      console.log(version);
    }),
});
