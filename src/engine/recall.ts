import type { AnswerTypes } from './answer-type.ts';
import { isRepeat, type Field, type Repeat } from './form.ts';
import { emptyVerdict, judge } from './judge.ts';
import type { LocalisedForm } from './localised-form.ts';
import { recordNotShown } from './not-shown.ts';
import { BINARY_ARITHMETIC } from './operators/binary-arithmetic.ts';
import { own, type Answers, type StoredSubmission } from './submission.ts';
import type { Engine, Scope, Slot, Verdict } from './verdict.ts';

type Recalled = Pick<StoredSubmission, 'answers' | 'submittedAt' | 'notShown'> &
  Partial<Pick<StoredSubmission, 'outcome'>>;

const trustingTypes = new WeakMap<AnswerTypes, AnswerTypes>();

/** Types that take an answer as it is stored, whatever they would make of it today. */
function asTrusting(types: AnswerTypes): AnswerTypes {
  if (!trustingTypes.has(types)) {
    const entries = Object.entries(types).map(([name, type]) => [
      name,
      type && { ...type, read: (stored: unknown) => stored, check: undefined },
    ]);
    trustingTypes.set(types, Object.fromEntries(entries) as AnswerTypes);
  }
  return trustingTypes.get(types)!;
}

/** The record of a row that has none. This is the only place where stored answers are judged again. */
export function judgeOlderRow(engine: Engine, localised: LocalisedForm, row: Recalled): string {
  // The answers passed their checks when they came.
  const trusting: Engine = {
    ...engine,
    types: asTrusting(engine.types),
    operators: { ...engine.operators, ...BINARY_ARITHMETIC },
    check: () => undefined,
    runChecks: () => undefined,
  };
  // At its own time, because a condition may depend on `today()`.
  const verdict = judge(trusting, localised, row.answers, Date.parse(row.submittedAt));
  return recordNotShown(verdict, (repeat) => repeat.instances);
}

/**
 * A stored submission in the shape of a verdict, for whatever reads slots or pipes answers. `localised` is the version
 * that was answered. Values are as stored and `shown` is as recorded; no slot is required or has a fault.
 */
export function recall(engine: Engine, localised: LocalisedForm, submission: Recalled): Verdict {
  const {
    answers,
    submittedAt,
    outcome,
    notShown = judgeOlderRow(engine, localised, submission),
  } = submission;
  const hidden = new Set(notShown.split(' '));
  const verdict = { ...emptyVerdict(engine, localised, answers, Date.parse(submittedAt)), answers, outcome };

  function addSlots(fields: Field[], scope: Scope, page: number, visible: boolean, parent?: Slot): void {
    for (const field of fields) {
      const path = scope.prefix + field.key;
      const shown = visible && !hidden.has(path);
      const value = own(scope.answers, field.key);
      const type = engine.types[field.type];
      const slot: Slot = { field, type, path, page, scope, parent, shown, required: false, value };
      verdict.slots.set(path, slot);
      if (isRepeat(field)) slot.instances = instancesOf(slot, field);
      else if (field.fields) addSlots(field.fields, scope, page, shown, slot);
    }
  }

  function instancesOf(repeat: Slot, field: Repeat): Scope[] {
    const { path, page, shown, value, scope: outer } = repeat;
    const stored = (value ?? Array.from({ length: field.min }, () => ({}))) as Answers[];
    return stored.map((answers, index) => {
      const scope: Scope = { ...outer, outer, prefix: `${path}[${index}].`, input: answers, answers };
      addSlots(field.fields, scope, page, shown, repeat);
      return scope;
    });
  }

  for (const [page, { fields }] of localised.form.pages.entries())
    addSlots(fields, verdict, page, !hidden.has(`#${page}`));
  return verdict;
}
