import { answerTypeOf, type AnswerTypes } from './answer-type.ts';
import type { LocalisedForm } from './localised-form.ts';
import { brokenKeywordRule, faultFor, type BrokenRule } from './faults.ts';
import type { Field } from './form.ts';
import { isBlank, type Input } from './input.ts';
import type { JsonSchema, Keyword } from './keywords.ts';
import { own, type Answer } from './submission.ts';
import { tidy } from './tidy.ts';
import {
  CASCADES,
  CHECKS,
  GIVEN_ANSWERS,
  MEMBERS,
  OPTION_RULES,
  PATTERNS,
  REQUIRED_RULES,
  SERVER_HOOKS,
} from './uses.ts';
import { applies, evaluate, type Engine, type Scope, type Slot, type Verdict } from './verdict.ts';

/** What judging needs of a field, worked out once. Fields come in many shapes, which makes each read of one slow. */
interface FieldPlan extends Pick<Field, 'key' | 'when' | 'required' | 'locked' | 'options'> {
  field: Field;
  type: Slot['type'];
  schema?: JsonSchema;
  /** The answer when none is sent. */
  fixed?: Answer;
}

const plans = new WeakMap<AnswerTypes, WeakMap<Field[], FieldPlan[]>>();

function planOf(fields: Field[], { types }: Engine): FieldPlan[] {
  if (!plans.has(types)) plans.set(types, new WeakMap());
  const known = plans.get(types)!;
  let plan = known.get(fields);
  if (!plan) {
    plan = fields.map((field) => {
      const { key, when, required, locked } = field;
      const type = answerTypeOf(types, field);
      const fixed = GIVEN_ANSWERS && (locked || type?.isFromLink) ? field.default : undefined;
      const options =
        OPTION_RULES && field.options?.some((option) => option.when) ? field.options : undefined;
      return { field, key, when, required, locked, options, type, schema: type?.schema(field), fixed };
    });
    known.set(fields, plan);
  }
  return plan;
}

export function piped(text: string, scope: Scope): string {
  return scope.engine.pipe?.(text, scope) ?? text;
}

/** With the name of its instance, as in `Guest 2: Age`. */
export function labelOf({ field, scope }: Slot): string {
  return scope.title + piped(field.label, scope);
}

/** What was sent for a slot, read as its type reads it but not yet judged. */
export function readSlot({ field, type, scope }: Slot, localised = scope.localised): unknown {
  const raw = own(scope.input, field.key);
  return isBlank(raw) ? undefined : type?.read(raw, field, localised);
}

export function setFault(slot: Slot, brokenRule: BrokenRule): void {
  const { field, scope } = slot;
  const label = piped(field.label, scope);
  const fault = faultFor(
    scope.localised,
    { ...field, label },
    slot.path,
    brokenRule,
    SERVER_HOOKS ? scope.engine.fitMessage?.(scope.localised, field, brokenRule) : undefined,
  );
  slot.fault = { ...fault, message: scope.title + fault.message };
  if (SERVER_HOOKS) scope.engine.meter?.wrote(slot.fault.message);
}

function judgeAnswer(
  slot: Slot,
  type: NonNullable<Slot['type']>,
  { field, key, schema, locked, fixed }: FieldPlan,
): void {
  const { scope } = slot;
  const raw = own(scope.input, key);
  let value = type.compose?.(raw, slot);
  if (!slot.shown || slot.fault) return;
  const read = (sent: unknown): unknown =>
    isBlank(sent) ? undefined : type.read(sent, field, scope.localised, slot);
  const keywordOf = (answer: unknown): Keyword | undefined =>
    schema!.type && scope.engine.check(schema!, answer, type.format);
  if (!type.compose) value = read(raw);
  // A default is kept as the author spelt it.
  const held = GIVEN_ANSWERS ? read(fixed) : undefined;
  value ??= held;
  if (CASCADES && value === undefined && slot.required && type.offersAny?.(field, slot) === false)
    slot.required = false;

  let brokenRule: BrokenRule | undefined;
  if (value !== undefined) {
    let keyword = keywordOf(value);
    // Only its pattern says that a text is structured, and the pattern may want the very characters that were typed.
    if (PATTERNS && keyword && 'pattern' in field && typeof raw === 'string') {
      const tidied = read(tidy(raw));
      if (!keywordOf(tidied)) [value, keyword] = [tidied, undefined];
    }
    brokenRule = keyword ? brokenKeywordRule(field, schema!, keyword) : type.check?.(value, field, slot);
    if (GIVEN_ANSWERS && locked && JSON.stringify(held ?? value) !== JSON.stringify(value))
      brokenRule = ['locked'];
    if (!brokenRule) slot.value = scope.answers[key] = value as Answer;
  } else if (slot.required) brokenRule = ['required'];
  if (brokenRule) setFault(slot, brokenRule);
}

/** An expression names only earlier fields, so one pass in order settles everything, and hiding cascades. */
export function judgeFields(
  fields: Field[],
  scope: Scope,
  page: number,
  visible: boolean,
  parent?: Slot,
): void {
  for (const plan of planOf(fields, scope.engine)) {
    const { field, key, type, options, required: rule } = plan;
    const hiddenOptions = OPTION_RULES
      ? options?.flatMap((option) => (applies(option, scope) ? [] : option.value))
      : undefined;
    // With nothing to choose from, the question cannot be asked.
    const shown =
      visible &&
      applies(plan, scope) &&
      !(OPTION_RULES && options && hiddenOptions!.length === options.length);
    const required = REQUIRED_RULES && typeof rule === 'object' ? !!evaluate(rule.tree, scope) : !!rule;
    const path = scope.prefix + key;
    const slot: Slot = {
      field,
      type,
      path,
      page,
      scope,
      parent,
      shown,
      required,
      hiddenOptions,
      value: undefined,
    };
    scope.slots.set(path, slot);
    if (OPTION_RULES && options) scope.engine.dropStale?.(slot);
    if (type) judgeAnswer(slot, type, plan);
    else if (MEMBERS && field.fields) judgeFields(field.fields, scope, page, shown, slot);
  }
}

export function emptyVerdict(engine: Engine, localised: LocalisedForm, input: Input, now: number): Verdict {
  return { engine, localised, now, slots: new Map(), prefix: '', title: '', input, answers: {}, faults: [] };
}

/** The one judgement of a submission, whoever sends it. `now` decides `today()`. */
export function judge(engine: Engine, localised: LocalisedForm, input: Input, now = Date.now()): Verdict {
  const { pages, checks } = localised.form;
  const verdict = emptyVerdict(engine, localised, input, now);
  pages.forEach((page, index) => judgeFields(page.fields, verdict, index, applies(page, verdict)));
  if (CHECKS && checks) engine.runChecks!(checks, verdict);
  for (const { fault } of verdict.slots.values()) if (fault) verdict.faults.push(fault);
  return verdict;
}
