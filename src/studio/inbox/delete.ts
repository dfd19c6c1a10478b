import type { Element } from 'hast';
import { h } from 'hastscript';
import { counted } from '../../i18n/counted.ts';
import { erasedWords, eraseSubmissions } from '../../results/deletion.ts';
import { goneAlready } from '../confirm.ts';
import { page, redirect } from '../page.ts';
import { rowPreviewer } from '../places/row.ts';
import type { FormVisit } from '../route.ts';
import { moment } from '../widgets.ts';
import { deletionEffects } from './deletion-effects.ts';
import { doneWords } from './done-words.ts';
import { inboxPage } from './inbox-page.ts';
import { changeMatching, isForAllMatching } from './matching.ts';
import { chosenIds, NONE_CHOSEN, placeOf, submissionUrl } from './place.ts';
import { hiddenInputs, onceField } from '../controls.ts';

export async function askToDelete(visit: FormVisit, ids: string[]): Promise<Response> {
  const { services, form, params } = visit;
  const previewOf = rowPreviewer(visit);
  const items = new Map<string, Element>();
  // One at a time, so that only the previews stay in memory.
  for (const id of ids) {
    const submission = await services.store.getSubmissionOf(form.id, id);
    if (!submission) continue;
    items.set(id, h('li', h('p.when', moment(submission.submittedAt)), await previewOf(submission)));
  }
  if (items.size === 0)
    return goneAlready(visit, visit.formUrl('', placeOf(visit)), doneWords('delete', 0, ids.length));
  const what = counted(items.size, 'submission');
  const back = params.submission
    ? submissionUrl(visit, params.submission)
    : visit.formUrl('', placeOf(visit));
  return page(
    visit,
    { title: `Delete ${what}?` },
    ...deletionEffects(visit).map((effect) => h('p', effect)),
    h(
      'form.row.confirm-delete',
      { method: 'post', action: visit.formUrl('/delete', placeOf(visit)) },
      [...items.keys()].flatMap((id) => hiddenInputs({ id })),
      hiddenInputs({ confirmed: 'yes' }),
      onceField(),
      h('button.danger', { type: 'submit' }, `Delete ${what}`),
      h('a.button', { href: back }, 'Cancel'),
    ),
    h('ol.submissions', ...items.values()),
  );
}

/** The inbox's post only asks; the post of the page that asks deletes. */
export async function deleteChosen(visit: FormVisit): Promise<Response> {
  const back = visit.formUrl('', placeOf(visit));
  if (isForAllMatching(visit)) return changeMatching(visit, 'delete');
  const ids = chosenIds(visit);
  if (ids.length === 0) return inboxPage(visit, NONE_CHOSEN);
  if (visit.body.get('confirmed') !== 'yes') return askToDelete(visit, ids);
  const erased = await eraseSubmissions(visit.services, visit.form.id, ids, visit.person);
  return redirect(visit, back, erasedWords(doneWords('delete', erased.count, ids.length), erased));
}
