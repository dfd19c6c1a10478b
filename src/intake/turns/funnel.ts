import { hash } from 'node:crypto';
import { asDrawn } from '../../engine/drawn.ts';
import { judge } from '../../engine/judge.ts';
import { stepsOf } from '../../engine/paging.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { localise } from '../../i18n/localise.ts';
import type { Services } from '../../services/services.ts';
import { REVIEW_PAGE, type FunnelEvent } from '../../store/studies/funnel.ts';
import type { Post } from '../post.ts';

/** A step is a place in the order that this person was shown, so the store gets the page's key. */
export function pageKeyOf({ localised }: Post, step: number): string {
  return localised.form.pages[step]?.key ?? REVIEW_PAGE;
}

export function stepOfPage({ localised: { form } }: Post, key: string): number | undefined {
  const step =
    key === REVIEW_PAGE && form.review ? form.pages.length : form.pages.findIndex((page) => page.key === key);
  return step < 0 ? undefined : step;
}

/** Counts a view, and these steps as reached. It does not wait for the store, and a failure loses only the count. */
export function countInFunnel(
  { store, log }: Services,
  post: Post,
  steps: number[],
  { outcome, isViewCounted }: Pick<FunnelEvent, 'outcome' | 'isViewCounted'> = {},
): void {
  const { definition, formId, start } = post;
  if (!definition.funnel) return;
  store.funnel
    .add({
      form: formId,
      version: definition.version,
      day: new Date().toISOString().slice(0, 10),
      // Of the secret, which the store never has, so that nothing in it ties the mark to a submission.
      mark: start?.secret && hash('sha256', `funnel ${start.secret}`, 'base64url').slice(0, 22),
      isViewCounted,
      pages: steps.map((step) => pageKeyOf(post, step)),
      outcome,
    })
    .catch((err: unknown) => reportOnce(log, err as Error));
}

/** For a script, which begins with no page to view. Its first page is the one that it would show with no answer yet. */
export function countStart(services: Services, post: Post): void {
  const { definition, start } = post;
  if (!definition.funnel) return;
  const localised = asDrawn(SERVER_ENGINE.types, localise(definition), start!);
  countInFunnel(services, { ...post, localised }, stepsOf(judge(SERVER_ENGINE, localised, {})).slice(0, 1));
}

const reported = new WeakSet<Error>();

/** A thousand counts may share one failure. */
function reportOnce(log: Services['log'], err: Error): void {
  if (!reported.has(err)) log.warn({ err }, 'Counts for a funnel were lost');
  reported.add(err);
}
