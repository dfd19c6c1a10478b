import { operationsOf, type Expression, type Operator, type Rule } from '../../engine/expression.ts';
import {
  flatten,
  isRepeat,
  rulesOfField,
  type Check,
  type Definition,
  type Repeat,
  type Text,
} from '../../engine/form.ts';
import type { Place, Report } from '../../syntax/report.ts';
import { questionKeys } from '../../syntax/readers/field-keys.ts';
import type { Key } from '../../syntax/readers/keys.ts';
import { truthOf } from '../../syntax/readers/values.ts';
import { definitionOf } from '../field.ts';
import { settleField } from './check-field.ts';
import { asBoolean, asNumber } from './coerce.ts';
import { checkFormat, warnOfDoubledSigns } from './formats.ts';
import { infer } from './infer.ts';
import { outlineOf, type OutlineField, type Viewpoint } from './outline.ts';
import { checkPipes, inNoSubject, outcomeUnknown, outsideLinks, type PipeRule } from './pipes.ts';
import { placeIn } from '../../syntax/expression/position.ts';
import { checkReach } from './reach.ts';
import { reportMistake, ruleOrigins } from '../../syntax/expression/rule.ts';
import { attempt, isLiteral, Mistake, type Literal, type Term } from '../../syntax/expression/term.ts';
import { typeOfAnswer, describe, isSingle, type Context, type Type, type Typed } from './types.ts';
import { checkAddresses } from '../life/addresses.ts';
import { checkOutcomes } from '../life/outcomes.ts';
import { checkPlaces } from '../life/places.ts';
import { checkShuffledCheck, traceUnseenFields, warnOfIdleShuffles } from './shuffles.ts';
import { warnOfSingleBraces } from './single-braces.ts';
import { Solver } from './solve.ts';
import { asMatched, refuseColumns, warnOfUnmatched } from './lists.ts';

interface Pass extends Omit<Context, 'view'> {
  report: Report;
  faulty: Set<Rule>;
}

function asValue(value: Typed): Expression {
  if (isSingle(value.type)) return value.tree;
  const message = `${describe(value)}, but a calculated value is a number, text, a date, or true or false`;
  throw new Mistake(value.term.at, message, 'use `count(…)` or `sum(…)`, or name one of its parts');
}

/** `when: no` and `when: False` are read as `required: no` is, unless a field has that key. */
function asSwitch(typed: string, { outline }: Pass): Literal | undefined {
  const value = truthOf(typed);
  if (value === undefined || outline.entries.some(({ field }) => field.key === typed)) return undefined;
  return { at: 0, value, typed };
}

function callIn(term: Term, operator: Operator): Term | undefined {
  if (isLiteral(term)) return undefined;
  return term.operator === operator ? term : term.args.map((each) => callIn(each, operator)).find(Boolean);
}

/** Gives the rule's type, unless it has a fault. One that the reader made up needs no check. */
function checkRule(
  rule: Rule | true | undefined,
  view: Viewpoint,
  pass: Pass,
  accept = asBoolean,
): Type | undefined {
  const writing = typeof rule === 'object' && ruleOrigins.get(rule);
  if (!writing) return undefined;
  const { report } = pass;
  const warn = (at: number, message: string, fix: string): void =>
    report.warn(placeIn(writing.node, at, report), message, fix);
  const result = attempt(() => {
    const early = pass.isSent ? undefined : callIn(writing.term, 'outcome');
    if (early) throw outcomeUnknown(early.at);
    const value = infer(asSwitch(rule.source, pass) ?? writing.term, { ...pass, view, warn });
    rule.tree = accept(value);
    return value.type;
  });
  if (!(result instanceof Mistake)) return result;
  reportMistake(result, writing.node, report);
  pass.faulty.add(rule);
  return undefined;
}

/** Without a view, the text takes no pipes. */
function checkText(
  words: Text | undefined,
  place: Place,
  view: Viewpoint | undefined,
  pass: Pass,
  rule?: PipeRule,
): void {
  checkPipes(words, place, view && { ...pass, view }, pass.report, rule);
  warnOfSingleBraces(words, place, pass, !!view);
  if (view) warnOfDoubledSigns(words, place, view, pass.report);
}

/** A message or an instance's name has placeholders of its own in single braces, and takes no pipes. */
function checkTemplate(owner: object, key: string, { report }: Pass): void {
  checkPipes((owner as Partial<Record<string, Text>>)[key], report.placeOf(owner, key), undefined, report);
}

/** Checks those of the keys that the owner has. */
function checkTexts(owner: object, keys: string[], view: Viewpoint | undefined, pass: Pass): void {
  const texts = owner as Partial<Record<string, Text>>;
  for (const key of keys) checkText(texts[key], pass.report.placeOf(owner, key), view, pass);
}

function checkChecks(checks: Check<Text>[] = [], view: Viewpoint, pass: Pass): void {
  for (const check of checks) {
    const assert = checkRule(check.assert, view, pass) && check.assert;
    settleField(check, assert, { ...pass, view }, pass.report);
    checkTexts(check, ['message'], view, pass);
    if (assert && check.field) checkShuffledCheck(check, view, pass.report);
  }
}

function checkField(entry: OutlineField, pass: Pass): void {
  const { field } = entry;
  const { report } = pass;
  checkRule(field.when, entry, pass);
  checkRule(field.required, entry, pass);
  for (const match of field.optionsFrom?.match ?? [])
    if (checkRule(match.rule, entry, pass, asMatched)) warnOfUnmatched(match, entry, pass, report);
  const computed = checkRule(field.value, entry, pass, asValue);
  // A copy of a choice has its values, but no labels.
  const type = computed
    ? { ...computed, key: field.key, among: undefined, headings: undefined }
    : typeOfAnswer(entry, report);
  if (type) pass.types.set(entry, type);
  if (computed) checkFormat(field, computed, report);
  for (const [name, { value }] of Object.entries<Key<unknown>>(definitionOf(field)?.keys ?? questionKeys)) {
    // An instance's name is made before its answers are read, and a placeholder is an attribute.
    if (name === 'itemLabel' || name === 'placeholder') checkTemplate(field, name, pass);
    else if (value.control.kind === 'words') checkTexts(field, [name], entry, pass);
  }
  for (const option of [field.options, field.rows, field.columns].flatMap((list) => list ?? [])) {
    checkRule(option.when, entry, pass);
    if (option.label) checkTexts(option, ['label'], entry, pass);
  }
  for (const name of Object.keys(field.messages ?? {})) checkTemplate(field.messages!, name, pass);
}

function readsIndex({ fields, checks = [] }: Repeat<Text>): boolean {
  const rules = [...flatten(fields).flatMap(rulesOfField), ...checks.map(({ assert }) => assert)];
  return rules.some(({ tree }) => operationsOf(tree).some(([name]) => name === 'index'));
}

/** Places are counted from stored answers alone, and alike for every language. */
function withoutLabels(accept: (value: Typed) => Expression): (value: Typed) => Expression {
  return (value) => {
    refuseColumns(value);
    const call = callIn(value.term, 'label');
    if (!call) return accept(value);
    const fix = "compare the option's value, as in `size == 'large'`";
    throw new Mistake(call.at, 'places cannot be counted by a `label`, which differs by language', fix);
  };
}

/** What a person reads once their response is stored. */
function checkLastWords(definition: Definition, pass: Pass): void {
  const { report, outline } = pass;
  for (const each of definition.screenOut ?? []) checkTexts(each, ['text', 'redirect'], outline.end, pass);
  for (const receipt of definition.receipt ?? []) {
    checkRule(receipt.when, outline.end, pass);
    checkText(receipt.subject, report.placeOf(receipt, 'subject'), undefined, pass, inNoSubject);
    checkText(receipt.text, report.placeOf(receipt, 'text'), outline.end, pass, outsideLinks());
  }
  for (const ending of definition.thanks) {
    checkRule(ending.when, outline.end, pass);
    // A `thanks` that is just a text has no keys of its own.
    if (report.wrote(ending, 'text') || ending.redirect)
      checkTexts(ending, ['text', 'redirect'], outline.end, pass);
    else checkText(ending.text, report.placeOf(definition, 'thanks'), outline.end, pass);
  }
}

/**
 * Checks every rule and pipe against the fields, and that each part of the form can be reached.
 * It converts literals in the rules and fills in `check.field`, so it runs before the version is taken.
 */
export function checkLogic(definition: Definition, report: Report): void {
  const outline = outlineOf(definition.pages, report);
  const pass: Pass = { report, outline, types: new Map(), faulty: new Set() };
  traceUnseenFields(outline);
  checkTexts(definition, ['name', 'description'], undefined, pass);
  for (const entry of outline.entries) checkField(entry, pass);
  for (const { field, inner } of outline.entries) {
    if (inner) checkChecks(field.checks, { level: inner, index: Infinity }, pass);
    if (isRepeat(field) && readsIndex(field)) field.isIndexed = true;
  }
  for (const [page, view] of outline.pages) {
    checkRule(page.when, view, pass);
    checkTexts(page, ['title'], view, pass);
  }
  checkChecks(definition.checks, outline.end, pass);
  checkRule(definition.seats, outline.end, pass, withoutLabels(asNumber));
  for (const { when } of definition.quotas ?? [])
    checkRule(when, outline.end, pass, withoutLabels(asBoolean));
  for (const { when } of definition.screenOut ?? []) checkRule(when, outline.end, pass);
  checkLastWords(definition, { ...pass, isSent: true });
  const solver = new Solver(pass.faulty, report);
  checkReach(outline, solver, pass.faulty, report);
  checkOutcomes(definition, outline, solver, pass.faulty, report);
  checkPlaces(definition, outline, pass.faulty, report);
  checkAddresses(definition, outline, report);
  warnOfIdleShuffles(outline, report);
}
