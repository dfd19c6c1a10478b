import type { Definition } from '../engine/form.ts';
import type { Services } from '../services/services.ts';
import { allForms } from '../store/forms.ts';
import { describeHoldings, otherHolders } from '../store/holdings.ts';

/** Names each served form whose handle has data in another workspace: its file changed hands, or the handle is reused. */
export async function warnOfLeftBehind(
  { store, log }: Pick<Services, 'store' | 'log'>,
  definitions: Definition[],
): Promise<void> {
  const byHandle = Map.groupBy(await allForms(store.db), ({ handle }) => handle);
  for (const { handle, workspace } of definitions) {
    if (byHandle.get(handle)?.length === 1) continue;
    for (const other of await otherHolders(store.db, { handle, workspace })) {
      log.warn(
        {
          form: handle,
          workspace,
          earlierWorkspace: other.workspace,
          left: describeHoldings(other.holdings),
          command: `askwell move ${handle} --to ${workspace} --from ${other.workspace}`,
        },
        'A form’s handle has data in another workspace, which keeps it. If it is the same form, run the command',
      );
    }
  }
}
