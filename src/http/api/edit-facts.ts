import { editUrl } from '../../config/urls.ts';
import { own } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { revisionOf } from '../../intake/coming-back/response.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { ownOrigin } from '../own-origin.ts';

/** What the reply to a submit gains on an editable form. That to an edit also says what is stored now. */
export function editFacts(services: AppServices, post: HttpPost, verdict: Verdict, edit: string): object {
  const { current, localised, editing, declared } = post;
  const locale = editing && !declared.locale ? editing.submission.locale : localised.locale;
  const url =
    current.kind === 'survey'
      ? ownOrigin(services, post) + editUrl(services.site, current, locale, edit)
      : undefined;
  if (!editing) return { edit, editUrl: url };
  const { answers, slots } = verdict;
  const dropped = Object.keys(editing.submission.answers).filter(
    (key) => !slots.has(key) && own(answers, key) === undefined,
  );
  return { edit, editUrl: url, answers, revision: revisionOf(answers), dropped };
}
