import { LIMITS } from '../../engine/limits.ts';
import { Untranslatable } from '../expressions.ts';
import { asNumber, compare } from './translate-comparison.ts';
import { isEmpty, COMPARISONS, type Constant } from './compare-constants.ts';
import type { SurveyExpression } from './parse-expression.ts';
import { lineageOf, type Namespace, type NamedAnswer } from './namespace.ts';
import {
  answered,
  codeOf,
  join,
  not,
  truthOf,
  type Operand,
  type Translated,
  type Warn,
} from './operands.ts';
import { takes } from '../ask-type.ts';

/** Calculations that name later ones are translated inside one another. */
const MAX_DEPTH = 400;

/** What SurveyJS itself provides, such as `{rowIndex}` and `{prevPanel.age}`. */
const BUILT_IN_NAME = /^(\$|(\w*panel|\w*row)\.|(visible)?(panel|row)(index|value|name|title)$)/i;

export interface ExpressionContext {
  scope: Namespace;
  warn: Warn;
  /** What `{item}` stands for, in a condition on every choice. */
  item?: Constant;
  /** What `{self}` stands for, in a validator. */
  self?: string;
}

/** A name that no question has is a variable which the site around the survey sets. */
function declareOutsideVariable(name: string, { top, survey }: Namespace): NamedAnswer {
  const field = survey.ledger.track({ key: top.keys.take(name), type: 'hidden' }, `{${name}}`);
  survey.ledger.added.questions.add(field);
  survey.ledger.lose(field, 'no question has this name, so it is now a hidden field that the link may fill');
  survey.outside.push(field);
  const variable: NamedAnswer = { field, operand: () => ({ code: field.key, kind: 'text', field }) };
  top.declare(name, variable);
  return variable;
}

/** `{guests.length}` and `{guests[0].age}`. */
function memberOf(name: string, scope: Namespace): Operand | undefined {
  const [, whole = '', index, part = ''] = /^(.+?)(\[\d+\])?\.([^.]+)$/.exec(name) ?? [];
  const [variable] = scope.resolve(whole);
  if (!variable) return undefined;
  const { code, kind } = variable.operand();
  if (part === 'length' && (variable.inner || kind === 'list'))
    return { code: `count(${code})`, kind: 'number' };
  const member = index && variable.inner?.find(part)[0]?.operand();
  if (!member) throw new Untranslatable(`{${name}} has no equivalent`);
  return { ...member, code: `${code}${index}.${member.code}` };
}

function lookUp(name: string, { scope, warn, item, self }: ExpressionContext): Translated {
  if (name.toLowerCase() === 'item' && item !== undefined) return { constant: item };
  const namesakes = name === 'self' && self ? scope.find(self) : scope.resolve(name);
  const part = namesakes.length === 0 && memberOf(name, scope);
  if (part) return part;
  const [local] = scope.outer ? scope.find(name) : [];
  if (namesakes.length === 0 && (local || /^(panel|row)\./i.test(name))) {
    const advice = local ? '; one in a repeat needs `panel.` or `row.` before its name' : '';
    warn(`{${name}} names no question, so it counts as unanswered${advice}`);
    return { constant: undefined };
  }
  if (namesakes.length === 0 && BUILT_IN_NAME.test(name))
    throw new Untranslatable(`{${name}} has no equivalent here`);
  const { field, operand, outlastsHiding } = namesakes[0] ?? declareOutsideVariable(name, scope);
  if (local && local.field !== field && local.field.key === field.key) {
    warn(`{${name}} may now mean the question of that name inside the repeat; rename one of them`);
  }
  if (namesakes.length > 1)
    warn(`${namesakes.length} questions share {${name}}, and only the first now counts`);
  if (outlastsHiding && lineageOf(field, scope.survey).some((each) => 'when' in each)) {
    warn(`{${name}} now has no value while it is hidden`);
  }
  const found = operand();
  return found.field && takes(found.field, 'step') ? { ...found, kind: 'number' } : found;
}

function numberCode(value: Translated, warn: Warn): string {
  const isText = 'code' in value ? value.kind === 'text' && !value.field : typeof value.constant === 'string';
  if (isText) throw new Untranslatable('texts cannot be joined');
  return codeOf('code' in value ? asNumber(value, warn) : value);
}

/** A missing answer counts as 0 in SurveyJS, as it does in `sum`. */
function arithmetic(operator: string, values: Translated[], warn: Warn): Operand {
  const isTyped = (value: Translated): boolean => 'code' in value && value.kind === 'text';
  const isJoin =
    values.every(isTyped) ||
    values.some((value) => 'constant' in value && typeof value.constant === 'string');
  if (operator === '+' && isJoin) throw new Untranslatable('texts cannot be joined');
  const codes = values.map((value) => numberCode(value, warn));
  if (operator === '+' || operator === 'sum()') return { code: `sum(${codes.join(', ')})`, kind: 'number' };
  const sides = codes.map((code) =>
    /^-?[\d.]+$|^(sum|count)\([^()]*\)$/.test(code) ? code : `sum(${code})`,
  );
  return { code: sides.join(` ${operator} `), kind: 'number' };
}

export function operandOf(value: Translated): Operand {
  if ('code' in value) return value;
  const code = codeOf(value);
  if (typeof value.constant === 'number') return { code, kind: 'number' };
  if (typeof value.constant === 'boolean') return { code, kind: 'test' };
  return { code, kind: 'text', choices: [{ value: value.constant, code }] };
}

function choose(condition: Translated, then: Translated, otherwise: Translated): Translated {
  if ('constant' in condition) return condition.constant ? then : otherwise;
  const isMissing = (value: Translated): boolean => 'constant' in value && isEmpty(value.constant);
  if (isMissing(then)) return isMissing(otherwise) ? then : choose(not(condition), otherwise, then);
  const branches = (isMissing(otherwise) ? [then] : [then, otherwise]).map(operandOf);
  const code = `if(${[condition, ...branches].map(codeOf).join(', ')})`;
  if (!branches.every(({ choices, field }) => choices && !field)) return { code, kind: branches[0]!.kind };
  const choices = new Map(
    branches.flatMap((branch) => branch.choices!).map((choice) => [choice.code, choice]),
  );
  return { code, kind: 'choice', choices: [...choices.values()] };
}

function inArray(operator: string, [repeat, part, filter]: SurveyExpression[], scope: Namespace): Operand {
  const [variable] = repeat && 'name' in repeat ? scope.resolve(repeat.name) : [];
  const member = part && 'constant' in part ? variable?.inner?.find(String(part.constant))[0] : undefined;
  if (!member || filter) throw new Untranslatable(`this use of ${operator} has no equivalent`);
  const total = operator === 'suminarray()' ? 'sum' : 'count';
  return { code: `${total}(${variable!.operand().code}.${member.operand().code})`, kind: 'number' };
}

function translateTerm(term: SurveyExpression, context: ExpressionContext): Translated {
  if ('constant' in term) return term;
  if ('name' in term) return lookUp(term.name, context);
  const { operator, terms } = term;
  if (operator === 'suminarray()' || operator === 'countinarray()')
    return inArray(operator, terms, context.scope);
  const values = terms.map((each) => translate(each, context));
  const missing: Translated = { constant: undefined };
  const [first = missing, second = missing, third = missing] = values;
  if (Object.hasOwn(COMPARISONS, operator)) return compare(operator, first, second, context.warn);
  if (['+', '-', '*', '/', 'sum()'].includes(operator)) return arithmetic(operator, values, context.warn);
  if (operator === 'and' || operator === 'or') return join(operator, values.map(truthOf));
  if (operator === '!') return not(truthOf(first));
  if (operator === 'notempty') return answered(first);
  if (operator === 'empty') return not(answered(first));
  if (operator === 'iif()') return choose(truthOf(first), second, third);
  if (operator === 'today()' && values.length === 0) return { code: 'today()', kind: 'date' };
  if (operator === 'round()' || operator === 'age()') {
    return { code: operator.replace('()', () => `(${values.map(codeOf).join(', ')})`), kind: 'number' };
  }
  if (operator === 'list' && values.every((value) => 'constant' in value)) {
    return { constant: values.map(({ constant }) => constant) };
  }
  throw new Untranslatable(`\`${operator}\` has no equivalent`);
}

export function translate(term: SurveyExpression, context: ExpressionContext): Translated {
  const { survey } = context.scope;
  if (survey.depth === MAX_DEPTH) throw new Untranslatable('it leads through too many later calculations');
  survey.depth++;
  try {
    const value = translateTerm(term, context);
    if ('code' in value && value.code.length > LIMITS.expressionLength)
      throw new Untranslatable('its equivalent is too long');
    return value;
  } finally {
    survey.depth--;
  }
}
