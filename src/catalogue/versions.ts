/** Every version that was live is in the store, so that its answers can be judged and read. */
import type { Definition } from '../engine/form.ts';
import type { Log } from '../errors/log.ts';
import { storeDown } from '../errors/refusal.ts';
import { allForms } from '../store/forms.ts';
import { describeHoldings, otherHolders } from '../store/holdings.ts';
import type { Store } from '../store/store.ts';
import type { BundledForms, Catalogue, MadeForms } from './catalogue.ts';
import type { ContentLookup } from '../store/referred/contents.ts';

interface Storage {
  store: Store;
  log: Log;
}

/** Also names each form whose handle has data in another workspace: its file changed hands, or the handle is reused. */
export async function recordVersions(
  { store, log }: Storage,
  definitions: Definition[],
  contents?: ContentLookup,
): Promise<void> {
  await store.saveVersions(definitions, contents);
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
          command: `npx askwell move ${handle} --to ${workspace} --from ${other.workspace}`,
        },
        'A form’s handle has data in another workspace, which keeps it. If it is the same form, run the command',
      );
    }
  }
}

/** Makes forms live while the server runs. The store has each version before any request can meet it. */
export async function goLive(services: Storage & { catalogue: Catalogue }, forms: MadeForms): Promise<void> {
  await recordVersions(services, forms.definitions, forms.contents);
  services.catalogue.put(forms);
}

/** The same, and no other form stays live. */
export async function goLiveAlone(
  services: Storage & { catalogue: Catalogue },
  forms: BundledForms,
): Promise<void> {
  await goLive(services, forms);
  services.catalogue.keepOnly(forms.definitions.map(({ handle }) => handle));
}

/** By the live version, so that they are forgotten with it. */
const earlierVersions = new WeakMap<Definition, Map<string, Definition>>();

/** A version that the store never saw gives the live one: its rules are the best there are to judge by. */
export async function atVersion(
  { store, log }: Storage,
  live: Definition,
  version: string,
): Promise<Definition> {
  if (version === live.version) return live;
  const known = earlierVersions.get(live) ?? new Map<string, Definition>();
  const definition =
    known.get(version) ?? (await store.getVersion(store.formIdOf(live), version).catch(storeDown(log)));
  if (definition) earlierVersions.set(live, known.set(version, definition));
  return definition ?? live;
}
