/** What a `{name}` stands for, at the place where it is used. */
import { answerShape } from '../ask-type.ts';
import { tryTranslating, Untranslatable } from '../expressions.ts';
import { behaviour, NEVER, type YamlMap } from '../imported.ts';
import { choose } from './choose.ts';
import type { Constant } from './compare-constants.ts';
import { numberOperand } from './conversions.ts';
import { lineageOf, settleConditions, type Formula, type NamedAnswer, type Namespace } from './namespace.ts';
import { answered, asCondition, join, MISSING, type Translated, type Warn } from './operands.ts';

/** What SurveyJS itself provides, such as `{prevPanel.age}`. */
const BUILT_IN_NAME = /^(\$|(\w*panel|\w*row)\.|(visible)?(panel|row)(index|value|name|title)$)/i;

export interface ExpressionContext {
  scope: Namespace;
  warn: Warn;
  /** The field or page that has the rule, which may name only what comes before. Absent for an ending. */
  at?: YamlMap;
  /** A check may also name its own field, and later ones. */
  isCheck?: boolean;
  /** What `{item}` stands for, in a condition on every choice. */
  item?: Constant;
  /** What `{self}` stands for, in a validator. */
  self?: string;
  /** In the filter of an `…InArray` function, a bare name is one of the entry's own. */
  isFilter?: boolean;
  /** Is told of a name that has no answer yet where the rule stands. */
  onLater: (name: string) => void;
  /** Is told that the rule now means something near to what it did. */
  onApproximation: Warn;
  /** Translates a calculation again, to stand in the place of its name. */
  expand: (formula: Formula) => Translated;
}

/** A name that no question has is a variable which the site around the survey sets. */
function declareOutsideVariable(name: string, { top, survey }: Namespace): NamedAnswer {
  const field = survey.ledger.track({ key: top.keys.take(name), type: 'hidden' }, `{${name}}`);
  survey.ledger.added.questions.add(field);
  survey.ledger.lose(field, 'no question has this name, so it is now a hidden field that the link may fill');
  survey.outside.push(field);
  const operand = { code: field.key, kind: 'text', field, isUntyped: true } as const;
  const variable: NamedAnswer = { field, operand: () => operand };
  top.declare(name, variable);
  return variable;
}

function isLater(field: YamlMap, { at, isCheck, scope }: ExpressionContext): boolean {
  const { positions } = scope.survey;
  if (!at || !positions.has(field)) return false;
  if (lineageOf(at, scope.survey).includes(field)) return !isCheck || at !== field;
  return !isCheck && positions.get(field)! > positions.get(at)!;
}

/** The parts whose condition can hide the field while the rule is in force. */
function hidersOf(field: YamlMap, { at, scope: { survey } }: ExpressionContext): YamlMap[] {
  const shared = at ? lineageOf(at, survey) : [];
  return lineageOf(field, survey).filter((part) => 'when' in part && !shared.includes(part));
}

/** A calculation of SurveyJS has its value wherever it stands, and while it is hidden. */
function calculated(name: string, variable: NamedAnswer, context: ExpressionContext): Translated {
  const { field, formula, operand } = variable;
  if (isLater(field, context)) return context.expand(formula!);
  if (hidersOf(field, context).length === 0) return operand();
  const expanded = tryTranslating(() => context.expand(formula!));
  if (expanded) return expanded;
  const named = { ...operand(), isCertain: false };
  context.warn(behaviour('a calculation now has no value while it is hidden', `{${name}}`));
  return named;
}

/** A question of SurveyJS has its default while it is hidden. */
function withDefault(name: string, variable: NamedAnswer, context: ExpressionContext): Translated {
  const { field, preset, operand } = variable;
  const { survey } = context.scope;
  const hiders = hidersOf(field, context);
  if (hiders.length > 0 && !survey.clearsHidden) survey.namesHidden = true;
  if (preset === undefined || survey.clearsHidden) return operand();
  for (const part of hiders) settleConditions(part, survey);
  const conditions = hiders.flatMap(({ when }) => (when as string | undefined) ?? []);
  const isShown = join(
    'and',
    conditions.map((when) => (when === NEVER ? { constant: false } : asCondition(when))),
  );
  const exact = tryTranslating(() => choose(isShown, operand(), { constant: preset }));
  if (!exact) context.warn(behaviour('a default no longer counts while its question is hidden', `{${name}}`));
  return exact ?? operand();
}

function answerOf(name: string, namesakes: NamedAnswer[], context: ExpressionContext): Translated {
  const [first] = namesakes as [NamedAnswer];
  if (first.formula) return calculated(name, first, context);
  const earlier = namesakes.filter(({ field }) => !isLater(field, context));
  if (earlier.length === 0) {
    context.onLater(name);
    return { constant: first.preset };
  }
  const values = earlier.map((variable) => withDefault(name, variable, context));
  // Questions that share a name share one answer, and the last to be answered has set it.
  const shared = tryTranslating(() =>
    values.reduce((before, value) => choose(answered(value), value, before)),
  );
  if (!shared)
    context.warn(behaviour('of several questions with one name, only the last now counts', `{${name}}`));
  return shared ?? values.at(-1)!;
}

/** `{guests.length}`, `{guests[0].age}` and `{ranks[0]}`. */
function memberOf(name: string, context: ExpressionContext): Translated | undefined {
  const [, whole = '', index = '', part = ''] = /^(.+?)(\[\d+\])?(?:\.([^.]+))?$/.exec(name) ?? [];
  const [variable] = whole === name ? [] : context.scope.resolve(whole);
  if (!variable) return undefined;
  const { field, inner } = variable;
  const isInside = !!context.at && lineageOf(context.at, context.scope.survey).slice(1).includes(field);
  if (isInside && index === '[0]') {
    if (field.max !== 1)
      context.onApproximation(
        behaviour('a rule that named the first entry of its repeat now names its own', `{${name}}`),
      );
    return lookUp(`panel.${part}`, context);
  }
  if (isInside) throw new Untranslatable('an entry cannot name the repeat that it is in');
  const owner = answerOf(whole, [variable], context);
  if ('constant' in owner) return part === 'length' && !index ? { constant: 0 } : MISSING;
  const { code, kind } = owner;
  if (inner) context.scope.survey.namesEntries.add(field);
  if (part === 'length' && !index) {
    return numberOperand(inner || kind === 'list' ? `count(${code})` : `sum(length(${code}))`, true);
  }
  if (kind === 'list' && !part) {
    if (answerShape(field).list !== 'ranked')
      context.warn(behaviour('choices are now in the order of the list, not in that of the ticks'));
    return { code: code + index, kind: 'choice', choices: owner.choices };
  }
  if (inner && index) {
    const member = inner.find(part)[0]?.operand();
    return member
      ? { ...member, code: `${code}${index}.${member.code}`, isCertain: false, parts: undefined }
      : MISSING;
  }
  if (variable.isForeign)
    throw new Untranslatable(`{${name}} is a part of a type that only its own site knows`);
  return MISSING;
}

/** `{rowIndex}` counts from 1, and `{panelIndex}` from 0. */
function builtIn(name: string, { scope, item }: ExpressionContext): Translated | undefined {
  const lowered = name.toLowerCase();
  if ((lowered === 'item' || lowered === 'choice') && item !== undefined) return { constant: item };
  if (scope.constants.has(lowered)) return { constant: scope.constants.get(lowered) };
  if (!scope.repeat || lowered.replace(/^visible/, '') !== `${scope.prefix!}index`) return undefined;
  return numberOperand(lowered.endsWith('rowindex') ? 'sum(index(), 1)' : 'index()', true);
}

/** Here a key means the nearest earlier field that has it. */
function isShadowed(field: YamlMap, context: ExpressionContext): boolean {
  for (let level = context.scope; level.outer; level = level.outer) {
    const [local] = level.find(String(field.key));
    if (local?.field === field) return false;
    if (local && local.field.key === field.key && !isLater(local.field, context)) return true;
  }
  return false;
}

export function lookUp(name: string, context: ExpressionContext): Translated {
  const { scope, warn, self, isFilter } = context;
  const known = builtIn(name, context);
  if (known) return known;
  const locals = scope.outer ? scope.find(name) : [];
  const resolved = isFilter && locals.length > 0 ? locals : scope.resolve(name);
  const namesakes = name === 'self' && self ? scope.find(self) : resolved;
  const part = namesakes.length === 0 && memberOf(name, context);
  if (part) return part;
  if (namesakes.length === 0 && (locals.length > 0 || /^(panel|row)\./i.test(name))) {
    const advice = locals.length > 0 ? '; one in a repeat needs `panel.` or `row.` before its name' : '';
    warn(
      behaviour('a rule names no question, which counts as unanswered, as in SurveyJS', `{${name}}${advice}`),
    );
    return MISSING;
  }
  if (namesakes.length === 0 && BUILT_IN_NAME.test(name))
    throw new Untranslatable(`{${name}} has no equivalent here`);
  if (namesakes[0] && isShadowed(namesakes[0].field, context))
    warn(
      behaviour(
        'a name may now mean the question with that key inside the repeat; rename one of them',
        `{${name}}`,
      ),
    );
  return answerOf(name, namesakes.length > 0 ? namesakes : [declareOutsideVariable(name, scope)], context);
}
