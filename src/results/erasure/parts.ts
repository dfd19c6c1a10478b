/** The parts of a submission that can be erased alone. */
import { display } from '../../engine/display.ts';
import { fieldsOf, type Definition } from '../../engine/form.ts';
import { labelOf } from '../../engine/judge.ts';
import { recall } from '../../engine/recall.ts';
import type { Answer, StoredSubmission } from '../../engine/submission.ts';
import { isRepeatSlot, type Slot, type Verdict } from '../../engine/verdict.ts';
import { Refusal } from '../../errors/refusal.ts';
import { instanceName } from '../../fields/repeat/answer.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { editsOf, notesOn, partsRevision, type StoredNote } from '../../store/erasure/history.ts';
import type { PartKind } from '../../store/erasure/tables.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { Store } from '../../store/store.ts';

export interface Part {
  kind: PartKind;
  /** A path, a top-level key for `earlier`, or a note's number from 1. */
  part: string;
  label: string;
  /** What it holds. */
  text: string;
}

export interface Erasable {
  form: FormId;
  submission: StoredSubmission;
  /** Part numbers hold for this one only. */
  revision: number;
  localised: FullLocalisedForm;
  /** Its own, and those of its edits. */
  versions: Definition[];
  verdict: Verdict;
  notes: StoredNote[];
  parts: Part[];
}

/** Of an answer's history, which may be of any length. */
const LONGEST_HISTORY = 2000;

export function textOf(slot: Slot, value = slot.value): string {
  return value === undefined ? '' : display(slot, value, slot.scope.localised);
}

function instanceText({ slots }: Verdict, prefix: string): string {
  const members = [...slots.values()].filter((slot) => slot.path.startsWith(prefix) && !slot.instances);
  return members.flatMap((slot) => textOf(slot) || []).join(' · ');
}

function answerParts(verdict: Verdict): Part[] {
  const begun = new Set<string>();
  return [...verdict.slots.values()].flatMap((slot): Part[] => {
    const { path, scope, field, value } = slot;
    if (value === undefined || field.value) return [];
    const text = isRepeatSlot(slot)
      ? slot.instances.map(({ prefix }) => instanceText(verdict, prefix)).join('; ')
      : textOf(slot);
    const answer: Part = { kind: 'answer', part: path, label: titledLabel(slot), text };
    if (!scope.prefix || begun.has(scope.prefix)) return [answer];
    begun.add(scope.prefix);
    const [part, label] = [scope.prefix.slice(0, -1), scope.title.slice(0, -2)];
    return [{ kind: 'instance', part, label, text: instanceText(verdict, scope.prefix) }, answer];
  });
}

/** Names each instance, as in `Guest 2: `. */
function titled(verdict: Verdict): Verdict {
  for (const slot of [...verdict.slots.values()].filter(isRepeatSlot))
    for (const [at, scope] of slot.instances.entries())
      scope.title = `${slot.scope.title}${instanceName(slot, at)}: `;
  return verdict;
}

/** A hidden field may have no label. */
export function titledLabel(slot: Slot): string {
  return slot.field.label ? labelOf(slot) : slot.scope.title + slot.field.key;
}

/** A file is told by its name. */
function valuesIn(answer: Answer): string[] {
  if (typeof answer !== 'object') return [String(answer)];
  const isFile = !Array.isArray(answer) && ['id', 'name', 'type', 'size'].every((key) => key in answer);
  return isFile ? valuesIn(answer.name!) : Object.values(answer).flatMap(valuesIn);
}

export function submissionGone(): Refusal {
  return new Refusal(404, 'This submission has been deleted.');
}

export async function openErasable(store: Store, form: FormId, id: string): Promise<Erasable> {
  // First, so that a change between the reads makes it stale.
  const revision = await partsRevision(store.db, id);
  const submission = await store.getSubmissionOf(form, id);
  if (!submission) throw submissionGone();
  const used = new Set([submission.version]);
  const history = new Map<string, string>();
  for await (const { earlier } of editsOf(store.db, id)) {
    used.add(earlier.version);
    for (const [key, answer] of Object.entries(earlier.answers)) {
      const text = [history.get(key) ?? [], valuesIn(answer).join(' · ')].flat().join('; ');
      history.set(
        key,
        text.length > LONGEST_HISTORY ? `${text.slice(0, LONGEST_HISTORY).toWellFormed()}…` : text,
      );
    }
  }
  const versions: Definition[] = [];
  for (const version of used) versions.push((await store.getVersion(form, version))!);

  const localised = localise(versions[0]!);
  const verdict = titled(recall(SERVER_ENGINE, localised, submission));
  const fields = versions.flatMap((version) => fieldsOf(localise(version).form));
  const notes = await notesOn(store.db, id);
  const parts = [
    ...answerParts(verdict),
    ...Array.from(history, ([part, text]): Part => {
      const slot = verdict.slots.get(part);
      const label = slot ? titledLabel(slot) : fields.find(({ key }) => key === part)?.label || part;
      return { kind: 'earlier', part, label: `${label}, before its edits`, text };
    }),
    ...notes.map(({ by, text }, at): Part => ({
      kind: 'note',
      part: String(at + 1),
      label: `Note ${at + 1}, by ${by}`,
      text,
    })),
  ];
  return { form, submission, revision, localised, versions, verdict, notes, parts };
}
