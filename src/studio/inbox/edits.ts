import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { piped } from '../../engine/judge.ts';
import { recall } from '../../engine/recall.ts';
import type { Slot, Verdict } from '../../engine/verdict.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import type { Edit } from '../../results/edits.ts';
import type { AnswerState } from '../../store/submissions/timeline.ts';
import type { SubmissionVisit } from '../route.ts';
import { answerContent } from './answers.ts';
import { versionReader } from './previews.ts';

function side(visit: SubmissionVisit, name: string, slot: Slot | undefined): Element {
  const value =
    slot?.value === undefined
      ? h('dd.absent', 'No answer')
      : h('dd', { dir: 'auto' }, answerContent(visit, slot, slot.value));
  return h('div', h('dt', name), value);
}

/** Shows what an edit changed, each side with the labels of its own version. */
export function editViewer(visit: SubmissionVisit): (edit: Edit) => Promise<Child> {
  const { submission } = visit;
  const localisedOf = versionReader(visit);
  // What was hidden is recorded only for the latest answers.
  const verdictOf = async ({ version, answers }: AnswerState): Promise<Verdict> =>
    recall(SERVER_ENGINE, await localisedOf(version), { ...submission, answers, notShown: '' });

  return async (edit) => {
    const [before, after] = [await verdictOf(edit.before), await verdictOf(edit.after)];
    const changed = new Set(edit.keys);
    const inFormOrder = new Set([...after.slots.keys(), ...before.slots.keys()]).values();
    const items = inFormOrder
      .filter((key) => changed.has(key))
      .map((key) => {
        const [from, to] = [before.slots.get(key), after.slots.get(key)];
        const { field, scope } = (to ?? from)!;
        return h(
          'li',
          h('p', { dir: 'auto' }, piped(field.label, scope) || key),
          h('dl.answers', side(visit, 'From', from), side(visit, 'To', to)),
        );
      });
    return changed.size > 0 ? h('ul.edit', ...items) : null;
  };
}
