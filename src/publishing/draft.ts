/** Publishes what the Studio's editors hold. */
import { showAtOnce } from '../catalogue/follow.ts';
import { saveSource } from '../editing/save.ts';
import { encodedLike, revisionOf } from '../editing/text.ts';
import { readEdit, type WorkingCopy } from '../editing/working-copy.ts';
import type { Definition } from '../engine/form.ts';
import type { Services } from '../services/services.ts';
import type { Actor } from '../store/accounts/person.ts';
import { publish } from './publish.ts';
import { publisherOf } from './publisher.ts';
import { review, type Review } from './review.ts';

/** Under `astro dev`, publishing writes the file, which any site allows. */
export function canPublish({ site }: Pick<Services, 'site'>): boolean {
  return site.publish !== false || !!site.contentFolder;
}

/** The copy must have a draft. It keeps the live text's line ends, so that a pull changes only what was edited. */
export function reviewDraft(services: Services, copy: WorkingCopy): Promise<Review> {
  const { file, text } = copy.current!;
  const source = { file, text: encodedLike(text, copy.original?.text) };
  return review(publisherOf(services), source, (wanted) => readEdit(copy, source, wanted));
}

/** The caller has shown the owner the review, and whatever harm it found. */
export async function publishDraft(
  services: Services,
  copy: WorkingCopy,
  { definition, source, replaces }: Review & { definition: Definition },
  actor: Actor,
): Promise<void> {
  if (services.site.contentFolder) {
    const current = copy.current!;
    await saveSource(
      services,
      copy,
      { ...current, revision: revisionOf(current.text), isMerged: true },
      actor,
    );
    return;
  }
  const origin = actor.viaAgent ? 'agent' : 'studio';
  await publish(publisherOf(services), { definition, source, origin, actor: actor.name, replaces });
  await showAtOnce(services);
}
