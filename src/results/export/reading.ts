import { fieldsOf, type Definition } from '../../engine/form.ts';
import { recall } from '../../engine/recall.ts';
import type { Answers } from '../../engine/submission.ts';
import type { Slot } from '../../engine/verdict.ts';
import { Refusal } from '../../errors/refusal.ts';
import { localise } from '../../i18n/localise.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { reasonOf } from '../reasons.ts';
import type { ExportJob, ExportRow } from './job.ts';
import { labelAnswers } from './labels.ts';

/** Why a cell has no answer. */
export const ABSENCES = {
  skipped: 'The question was shown and left unanswered.',
  'not shown':
    'The question was not asked: a condition hid it, or it is a hidden or calculated field with no value.',
  'not in this version': 'The version of the form that was submitted has no such question.',
};

export type Absence = keyof typeof ABSENCES;

/** A submission, read with the version of the form that it answers. */
export interface ExportedSubmission {
  submission: ExportRow;
  /** As values or as labels. */
  answers: Answers;
  /** Why it was turned away. */
  reason: string | undefined;
  /** Why there is no answer at a path such as `guests[1].name`. */
  absence: (path: string) => Absence;
}

function absenceOf(slot: Slot | undefined): Absence {
  if (!slot) return 'not in this version';
  const isAsked = slot.shown && !slot.type?.isFromLink && !slot.field.value;
  return isAsked ? 'skipped' : 'not shown';
}

/** For a row that no longer fits the columns that the file began with. */
export function changedMeanwhile(): Refusal {
  return new Refusal(409, 'A submission was changed or cancelled while it was being exported. Try again.');
}

export function createReader(
  versions: Definition[],
  { labels, locale }: ExportJob,
): (submission: ExportRow) => ExportedSubmission {
  const byVersion = new Map(
    versions.map((definition) => {
      const localised = localise(definition, locale);
      return [definition.version, { localised, fields: fieldsOf(localised.form) }];
    }),
  );
  return (submission) => {
    const { answers, version } = submission;
    const own = byVersion.get(version);
    if (!own && submission.updatedAt) throw changedMeanwhile();
    if (!own)
      throw new Error(`The store lacks version ${version}, which submission ${submission.id} answers.`);
    let slots: Map<string, Slot> | undefined;
    return {
      submission,
      answers: labels ? labelAnswers(own.fields, answers, own.localised.messages) : answers,
      reason: reasonOf(own.localised, submission),
      absence(path) {
        slots ??= recall(SERVER_ENGINE, own.localised, submission).slots;
        return absenceOf(slots.get(path));
      },
    };
  };
}
