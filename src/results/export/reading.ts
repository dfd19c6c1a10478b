import { fieldsOf, type Definition } from '../../engine/form.ts';
import { judge } from '../../engine/judge.ts';
import type { Answers, Submission } from '../../engine/submission.ts';
import type { Slot } from '../../engine/verdict.ts';
import { localise } from '../../i18n/localise.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import type { ExportJob } from './job.ts';
import { labelAnswers } from './labels.ts';

/** Why a cell has no answer. */
export const ABSENCES = {
  skipped: 'The question was shown and left unanswered.',
  'not shown':
    'The question was not asked: a condition hid it, or it is a hidden or calculated field with no value.',
  'not in this version': 'The version of the form that was submitted has no such question.',
};

export type Absence = keyof typeof ABSENCES;

/** A submission in the light of its own version. */
export interface ExportedSubmission {
  submission: Submission;
  /** As values or as labels. */
  answers: Answers;
  /** Why there is no answer at a path such as `guests[1].name`. */
  absence: (path: string) => Absence;
}

function absenceOf(slot: Slot | undefined): Absence {
  if (!slot) return 'not in this version';
  const isAsked = slot.shown && slot.field.type !== 'hidden' && slot.field.type !== 'calculated';
  return isAsked ? 'skipped' : 'not shown';
}

export function createReader(
  versions: Definition[],
  { labels, locale }: ExportJob,
): (submission: Submission) => ExportedSubmission {
  const byVersion = new Map(
    versions.map((definition) => {
      const { form, messages } = localise(definition, locale);
      return [definition.version, { definition, fields: fieldsOf(form), messages }];
    }),
  );
  return (submission) => {
    const { answers, version, submittedAt } = submission;
    const own = byVersion.get(version);
    if (!own)
      throw new Error(`The store lacks version ${version}, which submission ${submission.id} answers.`);
    let slots: Map<string, Slot> | undefined;
    return {
      submission,
      answers: labels ? labelAnswers(own.fields, answers, own.messages) : answers,
      absence(path) {
        // At its own time, because a condition may depend on `today()`.
        slots ??= judge(
          SERVER_ENGINE,
          localise(own.definition, submission.locale),
          answers,
          Date.parse(submittedAt),
        ).slots;
        return absenceOf(slots.get(path));
      },
    };
  };
}
