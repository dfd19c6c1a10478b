import type { Definition } from '../../engine/form.ts';
import { recall } from '../../engine/recall.ts';
import type { Slot } from '../../engine/verdict.ts';
import { Refusal } from '../../errors/refusal.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { reasonOf } from '../reasons.ts';
import type { ExportJob, ExportRow } from './job.ts';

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
  /** Its place in the export, from 1. */
  number: number;
  /** That version, in the export's language. */
  localised: FullLocalisedForm;
  /** Why it was turned away. */
  reason: string | undefined;
  /** What was recorded of a path such as `guests[1].name`. */
  slot: (path: string) => Slot | undefined;
}

/** Why there is no answer there. */
export function absenceOf(slot: Slot | undefined): Absence {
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
  { locale }: ExportJob,
): (submission: ExportRow) => ExportedSubmission {
  const byVersion = new Map(versions.map((definition) => [definition.version, localise(definition, locale)]));
  let number = 0;
  return (submission) => {
    const { version } = submission;
    const localised = byVersion.get(version);
    if (!localised && submission.updatedAt) throw changedMeanwhile();
    if (!localised)
      throw new Error(`The store lacks version ${version}, which submission ${submission.id} answers.`);
    let slots: Map<string, Slot> | undefined;
    return {
      submission,
      number: ++number,
      localised,
      reason: reasonOf(localised, submission),
      slot: (path) => (slots ??= recall(SERVER_ENGINE, localised, submission).slots).get(path),
    };
  };
}
