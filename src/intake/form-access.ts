import type { Definition } from '../engine/form.ts';
import { Refusal, storeDown } from '../errors/refusal.ts';
import type { Services } from '../services/services.ts';
import { handleIn } from '../store/forms.ts';
import { findKey, isUsed, type FormKey } from '../store/form-keys.ts';

/** A key that another workspace issued under a form's handle is as good as unknown. */
export async function lookUpKey(
  { catalogue, store, log }: Services,
  secret: string,
): Promise<FormKey | undefined> {
  const key = await findKey(store.db, secret).catch(storeDown(log));
  const served = key && catalogue.find(handleIn(key.formId));
  return served && store.formIdOf(served) === key.formId ? { ...key, form: served.handle } : undefined;
}

/** Why this key does not open this form, if it does not. */
export function whyBarred({ access, handle }: Definition, key: FormKey | undefined): Refusal | undefined {
  if (!access || (key?.form === handle && key.kind === access)) return undefined;
  const needed = access === 'key' ? 'a key that its owner has issued' : 'an invitation from its owner';
  return new Refusal(401, `This form needs ${needed}, not its handle.`, {
    notice: 'notInvited',
    headers: { 'WWW-Authenticate': 'Bearer' },
  });
}

export function inviteUsed(): Refusal {
  return new Refusal(403, 'This invitation has been used.', { notice: 'inviteUsed' });
}

/** Advice for a page, before anyone fills it in. */
export async function whyNotAdmitted(
  services: Services,
  form: Definition,
  secret: string,
): Promise<Refusal | undefined> {
  if (!form.access) return undefined;
  const key = await lookUpKey(services, secret);
  return (
    whyBarred(form, key) ??
    (key?.kind === 'invite' && (await isUsed(services.store.db, key)) ? inviteUsed() : undefined)
  );
}
