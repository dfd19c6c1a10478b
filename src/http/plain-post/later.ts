import { intakeUrl } from '../../config/urls.ts';
import { SAVED_PARAMETER } from '../../engine/back-links.ts';
import { hasContent, type Input } from '../../engine/input.ts';
import { saveForLater } from '../../intake/coming-back/later.ts';
import { refusedFilesIn } from '../../intake/paging/step.ts';
import { backQuery } from '../../render/back-state.ts';
import { admitSaving } from '../api/later.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { seeOther } from '../pages/response.ts';
import type { PlainPost } from './read.ts';

/** A refused file is gone, so the person hears of that first. */
export function asksToFinishLater({ intent, verdict }: PlainPost): boolean {
  return intent === 'later' && refusedFilesIn(verdict).length === 0;
}

/** Saves the answers, and leads to the page that shows their link. */
export async function finishLater(
  services: AppServices,
  post: HttpPost,
  plain: PlainPost,
): Promise<Response> {
  await admitSaving(services, post);
  const { secret } = await saveForLater(services, post, plain.verdict.input, {
    ...plain.carried,
    home: post.home,
  });
  const query = `${backQuery({ kind: 'resume', secret })}&${SAVED_PARAMETER}`;
  return seeOther(`${intakeUrl(services.site, post.current, 'view')}?${query}`);
}

/** What was typed into a blank form, over the answers that its link leads to. */
export function overEarlier(earlier: Input, typed: Input): Input {
  return {
    ...earlier,
    ...Object.fromEntries(Object.entries(typed).filter(([, value]) => hasContent(value))),
  };
}
