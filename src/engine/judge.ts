import type { Edition } from './edition.ts';
import { keywordBreach, wordFault, type Breach } from './faults.ts';
import type { Field } from './form.ts';
import { isBlank, type Input } from './input.ts';
import type { JsonSchema } from './keywords.ts';
import { own, type Answer } from './submission.ts';
import { applies, evaluate, type Engine, type Scope, type Slot, type Verdict } from './verdict.ts';

const schemas = new WeakMap<Field, JsonSchema>();

export function piped(text: string, scope: Scope): string {
  return scope.engine.pipe?.(text, scope) ?? text;
}

/** What was sent for a slot, read as its type reads it but not yet judged. */
export function readSlot({ field, scope }: Slot, edition = scope.edition): unknown {
  const raw = own(scope.input, field.key);
  return isBlank(raw) ? undefined : scope.engine.types[field.type]?.read(raw, field, edition);
}

export function setFault(slot: Slot, breach: Breach): void {
  const { field, scope } = slot;
  const fault = wordFault(scope.edition, { ...field, label: piped(field.label, scope) }, slot.path, breach);
  slot.fault = { ...fault, message: scope.title + fault.message };
}

function judgeAnswer(slot: Slot): void {
  const { field, scope } = slot;
  const type = scope.engine.types[field.type];
  let value = type?.compose?.(own(scope.input, field.key), slot);
  if (!type || !slot.shown || slot.fault) return;
  if (!type.compose) value = readSlot(slot);
  const fixed = field.locked || field.type === 'hidden' ? field.default : undefined;
  value ??= fixed;

  let breach: Breach | undefined = slot.required ? ['required'] : undefined;
  if (value !== undefined) {
    let schema = schemas.get(field);
    if (!schema) schemas.set(field, (schema = type.schema(field)));
    const keyword = schema.type && scope.engine.check(schema, value, type.format);
    breach = keyword ? keywordBreach(field, schema, keyword) : type.check?.(value, field, slot);
    if (field.locked && JSON.stringify(fixed ?? value) !== JSON.stringify(value)) breach = ['locked'];
    if (!breach) slot.value = scope.answers[field.key] = value as Answer;
  }
  if (breach) setFault(slot, breach);
}

/** An expression names only earlier fields, so one pass in order settles everything, and hiding cascades. */
export function judgeFields(
  fields: Field[],
  scope: Scope,
  page: number,
  visible: boolean,
  parent?: Slot,
): void {
  for (const field of fields) {
    const shown = visible && applies(field, scope);
    const { required: rule } = field;
    const required = !!rule && (rule === true || !!evaluate(rule.tree, scope));
    const slot: Slot = { field, path: scope.prefix + field.key, page, scope, parent, shown, required };
    if (field.options?.some((option) => option.when)) {
      slot.hiddenOptions = field.options.flatMap((option) => (applies(option, scope) ? [] : option.value));
      // With nothing to choose from, the question cannot be asked.
      if (slot.hiddenOptions.length === field.options.length) slot.shown = false;
    }
    scope.slots.set(slot.path, slot);
    if (field.type === 'group') judgeFields(field.fields!, scope, page, shown, slot);
    else judgeAnswer(slot);
  }
}

/** The one judgement of a submission, whoever sends it. `now` decides `today()`. */
export function judge(engine: Engine, edition: Edition, input: Input, now = Date.now()): Verdict {
  const { pages, checks } = edition.form;
  const slots = new Map<string, Slot>();
  const verdict: Verdict = {
    engine,
    edition,
    now,
    slots,
    prefix: '',
    title: '',
    input,
    answers: {},
    faults: [],
  };
  pages.forEach((page, index) => {
    judgeFields(page.fields, verdict, index, applies(page, verdict));
  });
  if (checks) engine.runChecks!(checks, verdict);
  for (const { fault } of slots.values()) if (fault) verdict.faults.push(fault);
  return verdict;
}
