import { Refusal, storeDown } from '../errors/refusal.ts';
import type { Services } from '../services/services.ts';
import { replacedAt } from '../store/publishing/history.ts';
import { localiseAsDeclared, type Post } from './post.ts';

/** Marks a post whose version was replaced longer ago than the live version's `grace`. */
export async function withinGrace({ store, log }: Services, post: Post): Promise<Post> {
  const { current, definition, formId, declared } = post;
  if (current.grace === undefined || definition === current) return post;
  // A version that another instance serves ahead of this one has not been replaced.
  const replaced = await replacedAt(store.db, formId, definition.version).catch(storeDown(log));
  if (!replaced || Date.now() < Date.parse(replaced) + current.grace * 1000) return post;
  const message = `The version ${definition.version} was replaced at ${replaced}, and takes no more submissions; read the form again, and answer the version ${current.version}.`;
  const outdated = new Refusal(409, message, { notice: 'changed' });
  return { ...post, definition: current, localised: localiseAsDeclared(current, declared), outdated };
}
