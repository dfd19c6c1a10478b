/** Counts what a link shows. */
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import type { Store } from '../../store/store.ts';
import type { Filter } from '../filter.ts';
import type { TextAnswer } from '../summary/figures.ts';
import { summarise, type SummaryOptions } from '../summary/summarise.ts';
import { clip } from '../summary/tally.ts';
import { listTexts, type TextsWanted } from '../summary/text-pages.ts';
import { versionsLiveFirst } from '../where/versions.ts';
import { groupsToMerge, hideForReaders, type Shared } from './hide.ts';
import { refuseIfOutgrown, shareablesOf, type SharedView } from './view.ts';

const MOST_TEXTS = 100;
const LONGEST_TEXT = 2000;

/** A summary has only a few texts of each question, and a reader has no page of them to go on to. */
async function moreTexts(
  store: Store,
  form: OwnedForm,
  filter: Filter,
  wanted: TextsWanted,
): Promise<TextAnswer[]> {
  const { texts } = await listTexts(store, form, filter, { ...wanted, limit: MOST_TEXTS });
  return texts.slice(0, MOST_TEXTS).map((answer) => ({ ...answer, text: clip(answer.text, LONGEST_TEXT) }));
}

/** Throws a Refusal(400) where the form has changed so that the view no longer means what it did. */
export async function computeShared(
  store: Store,
  form: OwnedForm,
  view: SharedView,
  options: Pick<SummaryOptions, 'signal' | 'onProgress'> = {},
): Promise<Shared> {
  const versions = await versionsLiveFirst(store.db, form);
  refuseIfOutgrown(versions, view);
  const questions = shareablesOf(versions);
  const { filter, by } = view;
  // Medians cannot be added up afterwards, so the groups' sizes are found first.
  const sizes = by
    ? await summarise(store, form, filter, { signal: options.signal, by, limit: 0 })
    : undefined;
  const merged = sizes ? groupsToMerge(sizes, questions, view) : [];
  const merge = merged.map(({ key }) => key);
  // A reader has one page, with every question on it.
  const whole = await summarise(store, form, filter, { ...options, by, merge, limit: Infinity });
  // The list has the answers of every version, so none of them may have made the question identifying.
  const listed = view.show.filter((key) => questions.get(key)?.disclosure !== 'none');
  for (const question of whole.questions)
    if (question.kind === 'texts' && listed.includes(question.key))
      question.latest = await moreTexts(store, form, view.filter, {
        question: question.key,
        signal: options.signal,
      });
  return hideForReaders(whole, questions, view, merged);
}
