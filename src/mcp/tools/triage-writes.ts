import type { Status } from '../../engine/submission.ts';
import type { Proposal } from '../contracts/proposal.ts';
import { Refusal } from '../../errors/refusal.ts';
import { addNote } from '../../results/notes.ts';
import { setStatus } from '../../store/submissions/status.ts';
import { clip } from './clip.ts';
import { submissionIn } from './find.ts';
import type { Planner } from './plan.ts';

const SHOWN_ANSWERS = 3;
const SHOWN_TEXT = { text: 120, total: 120 };

/** An id means little to a person, so the first answers come with it. */
function factsOf({ submission, form, labels }: Awaited<ReturnType<typeof submissionIn>>): Proposal['facts'] {
  const answers = Object.entries(submission.answers)
    .slice(0, SHOWN_ANSWERS)
    .map(
      ([key, answer]) =>
        `${labels.get(key) ?? key}: ${typeof answer === 'string' ? answer : JSON.stringify(answer)}`,
    )
    .map((line) => clip(line.replace(/\s+/g, ' '), SHOWN_TEXT).value);
  return [
    ['Workspace', form.workspace],
    ['Form', form.name],
    ['Submission', submission.id],
    ['Received', `${submission.submittedAt.slice(0, 16).replace('T', ' ')} UTC`],
    ['First answers', answers.join('\n') || 'None'],
  ];
}

export const planStatus: Planner = async (scope, args) => {
  const { id, status } = args as { id: string; status: Status };
  const found = await submissionIn(scope, id);
  const { form, status: previous } = found.submission;
  return {
    proposal: {
      title: `Mark this submission as ${status}?`,
      facts: [['New status', status], ['Status now', previous], ...factsOf(found)],
    },
    async act(actor) {
      const { store } = scope.services;
      const changed = (await setStatus(store.db, found.form.id, [id], status, actor)) > 0;
      if (!changed && !(await store.getSubmissionOf(found.form.id, id)))
        throw new Refusal(404, 'This submission has been deleted.');
      const notice = `The submission is marked as ${status}.`;
      return { result: { id, status, previous, changed }, notice, about: { form, submission: id } };
    },
  };
};

export const planNote: Planner = async (scope, args) => {
  const { id, note } = args as { id: string; note: string };
  const found = await submissionIn(scope, id);
  return {
    proposal: { title: 'Add this note to the submission?', facts: [['Note', note], ...factsOf(found)] },
    async act(actor) {
      await addNote(scope.services.store, id, note, actor);
      const about = { form: found.form.handle, submission: id };
      return { result: { id }, notice: 'The note is added.', about };
    },
  };
};
