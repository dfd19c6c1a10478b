import type { Definition } from '../engine/form.ts';
import { Refusal, storeDown } from '../errors/refusal.ts';
import type { MessageName } from '../i18n/en.ts';
import type { Services } from '../services/services.ts';
import { handleIn } from '../store/forms.ts';
import { endingOf, findKey, isUsed, type FormKey } from '../store/form-keys.ts';
import { setNamed } from '../store/invitations/naming.ts';
import { listedIn, listedKeys, type ListedValues } from './listed-values.ts';
import type { Post } from './post.ts';

/** It may have ended, which `whyBarred` tells. One that another workspace issued under the handle is as good as unknown. */
export async function lookUpKey(
  { catalogue, store, log }: Services,
  secret: string,
): Promise<FormKey | undefined> {
  const key = await findKey(store.db, secret).catch(storeDown(log));
  const served = key && catalogue.find(handleIn(key.formId));
  return served && store.formIdOf(served) === key.formId ? { ...key, form: served.handle } : undefined;
}

const NOT_KNOWN =
  'This key or invitation is not known: check that it was copied whole, or ask the form’s owner for a new one.';
const USED = 'This invitation has been used; to answer again, ask the form’s owner for a new one.';

function unauthorised(message: string, notice: MessageName): Refusal {
  return new Refusal(401, message, { notice, headers: { 'WWW-Authenticate': 'Bearer' } });
}

function whyEnded(key: FormKey): Refusal | undefined {
  const what = key.kind === 'key' ? 'key' : 'invitation';
  switch (endingOf(key)) {
    case 'revoked':
      return unauthorised(`This ${what} was revoked; ask the form’s owner for a new one.`, 'linkRevoked');
    case 'replaced':
      return unauthorised(
        `This ${what} was ${key.kind === 'key' ? 'rotated' : 'replaced'}, and stopped working at ${key.expiresAt}; ask the form’s owner for the new one.`,
        'linkReplaced',
      );
    case 'used':
      return unauthorised(USED, 'inviteUsed');
    case undefined:
      return undefined;
  }
}

/** Why this key does not open this form, if it does not. `isOffered` tells an unknown key from none. */
export function whyBarred(
  { access, handle }: Definition,
  key: FormKey | undefined,
  isOffered: boolean,
): Refusal | undefined {
  const isOwn = key?.form === handle;
  const ended = isOwn ? whyEnded(key) : undefined;
  if (ended || !access || (isOwn && key.kind === access)) return ended;
  const needed = access === 'key' ? 'a key that its owner has issued' : 'an invitation from its owner';
  if (isOwn) return unauthorised(`This form now needs ${needed}; ask for one.`, 'linkRevoked');
  if (key) return unauthorised(`This key is for another form; this one needs ${needed}.`, 'linkUnknown');
  if (isOffered) return unauthorised(NOT_KNOWN, 'linkUnknown');
  return unauthorised(`This form needs ${needed}, not its handle.`, 'notInvited');
}

/** For what names no form, if it has the look of a secret. Calling it a wrong handle would mislead. */
export async function whyUnknown({ store, log }: Services, secret: string): Promise<Refusal | undefined> {
  if (secret.startsWith('awt_'))
    return unauthorised(
      'This is a workspace token, which is for /mcp; send the form’s handle or key.',
      'linkUnknown',
    );
  if (!/^aw[ki]_[\da-f]{8}/.test(secret)) return undefined;
  const isOfGoneForm = await findKey(store.db, secret).catch(storeDown(log));
  return isOfGoneForm
    ? unauthorised('The form that this key was issued for is no longer served; ask its owner.', 'gone')
    : unauthorised(NOT_KNOWN, 'linkUnknown');
}

export function inviteUsed(): Refusal {
  return new Refusal(403, USED, { notice: 'inviteUsed' });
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
    whyBarred(form, key, secret !== '') ??
    (key?.kind === 'invite' && (await isUsed(services.store.db, key)) ? inviteUsed() : undefined)
  );
}

/** For a page: what the list of its link's invitation gave to hidden fields. */
export async function listedFor(
  services: Services,
  form: Definition,
  secret: string,
): Promise<ListedValues | undefined> {
  if (form.access !== 'invite' || listedKeys(form).length === 0) return undefined;
  const key = await lookUpKey(services, secret);
  return key?.form === form.handle ? listedIn(form, key.listed) : undefined;
}

/** A response is named only if both the version that the person saw and the live one say so. */
export async function noteNaming({ store }: Services, post: Post): Promise<void> {
  const isNamed = post.definition.anonymous === false && post.current.anonymous === false;
  if (isNamed !== !!post.invitee?.isNamed) await setNamed(store.db, post.formId, post.invite!, isNamed);
}
