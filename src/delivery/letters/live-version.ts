import type { Definition } from '../../engine/form.ts';
import { handleIn, type FormId } from '../../store/forms/id.ts';
import { listVersionNames } from '../../store/forms/versions.ts';
import type { DeliveryServices } from '../services.ts';

/** The store's latest version is the live one. The catalogue, where there is one, only saves reading it. */
export async function liveVersion({ catalogue, store }: DeliveryServices, form: FormId): Promise<Definition> {
  const [latest] = await listVersionNames(store.db, form);
  const served = catalogue?.find(handleIn(form));
  return served && served.version === latest ? served : (await store.getVersion(form, latest!))!;
}
