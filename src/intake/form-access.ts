import type { Definition } from '../engine/form.ts';
import { KEY_PARAMETER } from '../engine/opening.ts';
import { findDefinition } from '../http/current.ts';
import { Refusal } from '../errors/refusal.ts';
import { storeDown, type Services } from '../services/services.ts';
import { handleIn } from '../store/forms.ts';
import { findKey, isUsed, type FormKey } from '../store/form-keys.ts';

/** A key that another workspace issued under a form's handle is as good as unknown. */
export async function lookUpKey(
  { site, store, log }: Services,
  secret: string,
): Promise<FormKey | undefined> {
  const key = await findKey(store.db, secret).catch((error: unknown) => {
    throw storeDown(log, error);
  });
  const served = key && findDefinition(site, handleIn(key.formId));
  return served && store.formIdOf(served) === key.formId ? { ...key, form: served.handle } : undefined;
}

/** A page has its key in its link. A static page cannot put it in its form, but the browser names the link as the referrer. */
export function keyInLink(request: Request): string {
  const from = (address: string | null): string | null | undefined =>
    URL.parse(address ?? '')?.searchParams.get(KEY_PARAMETER);
  return from(request.url) ?? from(request.headers.get('referer')) ?? '';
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
