/** Finds the form that a sender names. */
import { atVersion } from '../catalogue/versions.ts';
import type { Definition } from '../engine/form.ts';
import { Refusal } from '../errors/refusal.ts';
import { prepareListsOf } from '../fields/list/hold.ts';
import type { Services } from '../services/services.ts';
import type { FormKey } from '../store/form-keys.ts';
import { lookUpKey, whyBarred, whyUnknown } from './form-access.ts';
import { withinGrace } from './grace.ts';
import { localiseAsDeclared, type Declared, type Post } from './post.ts';
import { retiredForm } from './retry.ts';

export interface FormName {
  /** A handle, an issued key or an invitation. */
  key: string | undefined;
  /** The key in the link that opened the form. Only a form that is not public asks for it. */
  keyInLink: () => string;
}

export function isGone({ details }: Refusal): boolean {
  return details.notice === 'gone';
}

export function formByHandle({ catalogue }: Services, handle: string | undefined): Definition {
  const definition = handle && (catalogue.find(handle) ?? catalogue.find(handle.normalize()));
  if (definition) return definition;
  const message = handle
    ? 'No form has this key; a public form’s key is its file name without the extension, percent-encoded.'
    : 'The form key is missing; send it in “Authorization: Bearer” or “X-Forma-Key”.';
  throw new Refusal(401, message, { notice: 'gone', headers: { 'WWW-Authenticate': 'Bearer' } });
}

/** The live form, and either the issued key that opens it or why the sender is barred. */
export async function findForm(
  services: Services,
  { key, keyInLink }: FormName,
): Promise<{ form: Definition; issued?: FormKey; barred?: Refusal }> {
  // A public form's handle, which is most requests, needs no query.
  const named = key ? services.catalogue.find(key) : undefined;
  if (named && !named.access) return { form: named };
  const sent = key ? await lookUpKey(services, key) : undefined;
  const unknown = key && !named && !sent && (await whyUnknown(services, key));
  if (unknown) throw unknown;
  const form = formByHandle(services, sent?.form ?? key);
  const inLink = form.access && !sent ? keyInLink() : '';
  const issued = inLink ? await lookUpKey(services, inLink) : sent;
  const barred = whyBarred(form, issued, inLink !== '');
  return barred ? { form, barred } : { form, issued };
}

export async function openPost(services: Services, name: FormName, declared: Declared): Promise<Post> {
  const { form: current, issued, barred } = await findForm(services, name);
  const definition = await atVersion(services, current, declared.version ?? current.version);
  const localised = localiseAsDeclared(definition, declared);
  if (definition.files && !barred) await prepareListsOf(localised.form);
  return {
    declared,
    current,
    formId: services.store.formIdOf(current),
    definition,
    localised,
    invite: current.access === 'invite' ? issued?.id : undefined,
    invitee: issued,
    barred,
    storedFiles: [],
  };
}

/** A form that is gone can still answer a retry, and put its labels to what a person typed. */
export async function openPostEvenIfGone(
  services: Services,
  name: FormName,
  declared: Declared,
): Promise<Post> {
  try {
    return await withinGrace(services, await openPost(services, name, declared));
  } catch (barred) {
    if (!(barred instanceof Refusal) || !isGone(barred)) throw barred;
    const retired = await retiredForm(services, name.key, declared).catch(() => undefined);
    if (!retired) throw barred;
    const localised = localiseAsDeclared(retired.definition, declared);
    return { ...retired, declared, current: retired.definition, localised, barred, storedFiles: [] };
  }
}
