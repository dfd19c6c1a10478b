/** A deploy may come between a request and its retry. The store still has the form that the first try met. */
import { assignedAmong } from '../engine/factors.ts';
import type { Definition } from '../engine/form.ts';
import type { StoredSubmission } from '../engine/submission.ts';
import { storeDown } from '../errors/refusal.ts';
import type { Services } from '../services/services.ts';
import { formsWithHandle, type FormId, type StoredForm } from '../store/forms.ts';
import { findFirstTry, type FirstTry } from '../store/retries.ts';
import { beforeEdit, changesAfter } from '../store/submissions/timeline.ts';
import { localiseAsDeclared, type Declared, type Post } from './post.ts';
import { retryKeyOf } from './retry-key.ts';

export interface RetiredForm {
  definition: Definition;
  formId: FormId;
}

/** The submission that has used this post's key. */
export async function firstTryOf({ store, log }: Services, post: Post): Promise<FirstTry | undefined> {
  const key = retryKeyOf(post);
  return key ? findFirstTry(store.db, post.formId, key).catch(storeDown(log)) : undefined;
}

/** With the version and the answers that it had before the edits that its timeline shows. */
async function beforeEdits({ store }: Services, id: string): Promise<StoredSubmission | undefined> {
  const stored = await store.getSubmission(id);
  if (!stored?.updatedAt) return stored;
  for (const { earlier } of (await changesAfter(store.db, id, 0)).reverse())
    if (earlier) Object.assign(stored, beforeEdit(stored.answers, earlier));
  return stored;
}

/** The post as its first try was judged, if there was one. Its key is taken, so it cannot be stored again. */
export async function asFirstTried<P extends Post>(services: Services, post: P): Promise<P | undefined> {
  const failed = storeDown(services.log);
  const found = await firstTryOf(services, post);
  const firstTry = found && (await beforeEdits(services, found.id).catch(failed));
  if (!firstTry) return undefined;
  const definition = await services.store.getVersion(post.formId, firstTry.version).catch(failed);
  // Only what was open to all then may be repeated without a key now.
  if (!definition || (post.barred && definition.access)) return undefined;
  const localised = localiseAsDeclared(
    definition,
    post.declared,
    assignedAmong(definition, firstTry.answers),
  );
  return { ...post, definition, localised, firstTry };
}

/** By the served definition, since another workspace can take a handle only at a deploy. */
const namesakes = new WeakMap<Definition, StoredForm[]>();

/** What the same key and answers stored before a deploy gave the form's handle to another workspace. */
export async function triedInEarlierWorkspace(
  { store }: Services,
  { current, formId }: Post,
  { key, digest }: { key: string; digest: string },
): Promise<FirstTry | undefined> {
  if (!namesakes.has(current)) {
    const others = (await formsWithHandle(store.db, current.handle)).filter(({ id }) => id !== formId);
    namesakes.set(current, others);
  }
  for (const other of namesakes.get(current)!) {
    const first = await findFirstTry(store.db, other.id, key);
    if (first?.digest === digest) return first;
  }
  return undefined;
}

/** A form that is served no more, for a sender who shows that they knew it: by its version, or by a key that it took. */
export async function retiredForm(
  { store }: Services,
  handle: string | undefined,
  { version: declared, idempotencyKey: key }: Declared,
): Promise<RetiredForm | undefined> {
  const [form] = handle && (declared ?? key) ? await formsWithHandle(store.db, handle.normalize()) : [];
  if (!form) return undefined;
  const version = declared ?? (await findFirstTry(store.db, form.id, key!))?.version;
  const definition = version && (await store.getVersion(form.id, version));
  return definition ? { definition, formId: form.id } : undefined;
}
