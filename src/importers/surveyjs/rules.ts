/** Puts translated expressions on the form, counts them, and reports those that lose their meaning. */
import { tryTranslating, Untranslatable } from '../expressions.ts';
import { behaviour, cosmetic, NEVER, type YamlMap } from '../imported.ts';
import type { ExpressionContext } from './look-up.ts';
import { settleConditions, type Formula, type Namespace } from './namespace.ts';
import { asCondition, isTrue, join, type Translated, type Warn } from './operands.ts';
import { parseSurveyExpression, Unreadable } from './parse-expression.ts';
import type { SourceObject } from './source-object.ts';
import { translate, UnknownFunction } from './translate.ts';

export interface Rule extends Pick<ExpressionContext, 'scope' | 'at' | 'isCheck' | 'item' | 'self'> {
  text: string;
  /** The property that holds the expression. */
  property: string;
  /** What a loss is written above. */
  subject: YamlMap;
  /** Where the rule is, if not at its subject. */
  place?: string;
  /** The cause to report if it has no equivalent. */
  ifLost: string;
  /** The cause to report if it has one. */
  ifCarried?: string;
  /** SurveyJS too runs it before the later questions are answered, and then never again. */
  runsOnce?: boolean;
}

export interface Outcome {
  value?: Translated;
  /** `partial`: it is not exact. `broken`: it does nothing in SurveyJS either. */
  state: 'whole' | 'partial' | 'lost' | 'broken';
}

export const CONDITION_LOST = 'a condition was left out, so what it hid always shows';

function contextOf(rule: Rule, warn: Warn, onApproximation: Warn): ExpressionContext {
  const onLater = (name: string): void => {
    const cause = 'a rule names its own or a later question, which now counts as unanswered';
    if (!rule.runsOnce) onApproximation(behaviour(cause, `{${name}}`));
  };
  const expansions = new Map<Formula, Translated | Untranslatable>();
  const expand = (formula: Formula): Translated => {
    if (!expansions.has(formula)) {
      expansions.set(formula, new Untranslatable('a calculation depends on itself'));
      const { text, scope } = formula;
      scope.survey.limits.spend('characters of text and conditions', text.length);
      tryTranslating(
        () =>
          expansions.set(
            formula,
            formula.finish(translate(parseSurveyExpression(text), { ...context, scope })),
          ),
        (reason) => expansions.set(formula, new Untranslatable(reason)),
      );
    }
    const result = expansions.get(formula)!;
    if (result instanceof Untranslatable) throw result;
    return result;
  };
  const context: ExpressionContext = { ...rule, warn, onLater, onApproximation, expand };
  return context;
}

/** `finish` makes of the value what the rule needs. */
export function translateRule(
  rule: Rule,
  finish: (value: Translated, warn: Warn) => Translated = isTrue,
): Outcome {
  const { text, property, subject, place, scope } = rule;
  const warn: Warn = ({ detail, ...change }) =>
    scope.survey.ledger.lose(
      subject,
      { ...change, detail: `${property} \`${text}\`${detail ? `: ${detail}` : ''}` },
      place,
    );
  let state: Outcome['state'] = 'whole';
  const onApproximation: Warn = (change) => {
    state = 'partial';
    warn(change);
  };
  scope.survey.limits.spend('characters of text and conditions', text.length);
  try {
    const value = finish(
      translate(parseSurveyExpression(text), contextOf(rule, warn, onApproximation)),
      warn,
    );
    if (rule.ifCarried) warn(behaviour(rule.ifCarried));
    return { value, state };
  } catch (error) {
    if (!(error instanceof Untranslatable)) throw error;
    let cause = rule.ifLost;
    if (error instanceof Unreadable) cause = 'a rule that SurveyJS cannot read either was left out';
    if (error instanceof UnknownFunction) cause = 'a rule that calls a function of its own site was left out';
    warn(behaviour(cause, error.message));
    return { state: error instanceof Unreadable ? 'broken' : 'lost' };
  }
}

/** Counts one condition of the source, which is now the `when` of `holders`. */
export function countCondition({ survey }: Namespace, states: Outcome['state'][], holders: YamlMap[]): void {
  if (states.includes('broken')) return;
  survey.counts.conditions++;
  if (states.every((state) => state === 'whole'))
    survey.ledger.conditionHolders.push(holders.filter(({ when }) => when && when !== NEVER));
}

/** Adds to the condition that a part already has. */
export function restrict(subject: YamlMap, condition: Translated): void {
  if (subject.when === NEVER) return;
  const earlier = subject.when ? asCondition(subject.when as string) : { constant: true };
  const both = join('and', [earlier, condition]);
  if ('code' in both) subject.when = both.code;
  else subject.when = both.constant ? undefined : NEVER;
}

/** Has `work` restrict the part once every name is known, or sooner if another rule needs its condition. */
export function addCondition(subject: YamlMap, { survey }: Namespace, work: () => void): void {
  // Holds the key's place in the output, and tells other rules that the part can be hidden.
  subject.when ??= undefined;
  survey.conditions.set(subject, [...(survey.conditions.get(subject) ?? []), work]);
  survey.later.push(() => settleConditions(subject, survey));
}

/** Has the rule's result decide whether its subject is shown. `otherwise` runs if it has none. */
export function showIf(rule: Rule, otherwise?: () => void): void {
  const { subject, scope, at, text, property } = rule;
  if (at) scope.survey.readers.push({ at, text, scope });
  addCondition(subject, scope, () => {
    if (at && !scope.survey.positions.has(at)) return;
    const { value, state } = translateRule(rule);
    if (value) restrict(subject, value);
    else otherwise?.();
    countCondition(scope, [state], [subject]);
    if (!value || 'code' in value || state !== 'whole') return;
    const cause = `a condition ${value.constant ? 'always' : 'never'} holds, as in SurveyJS`;
    scope.survey.ledger.lose(subject, cosmetic(cause, `${property} \`${text}\``), rule.place);
  });
}

/** `visibleIf` overrides `visible`. `at` is the question, for one of its choices. */
export function addVisibility(subject: YamlMap, source: SourceObject, scope: Namespace, at = subject): void {
  const text = source.string('visibleIf');
  const isHidden = source.string('visible') === 'false';
  const hide = (): void => {
    if (isHidden) restrict(subject, { constant: false });
  };
  if (text) {
    showIf({ text, property: 'visibleIf', subject, scope, at, ifLost: CONDITION_LOST }, hide);
    return;
  }
  hide();
  if (isHidden)
    scope.survey.ledger.lose(
      subject,
      cosmetic('what has `visible: false` is kept, with a condition that never holds'),
    );
}

export const NOW_HIDDEN = 'what SurveyJS greys out is now hidden';

/** What is switched off takes no answer and is not checked, as what is hidden. */
export function addEnabling(subject: YamlMap, source: SourceObject, scope: Namespace, at = subject): void {
  const text = source.string('enableIf');
  if (!text) return;
  const ifLost = 'an `enableIf` was left out, so it can always be answered';
  showIf({ text, property: 'enableIf', subject, scope, at, ifLost, ifCarried: NOW_HIDDEN });
}

export function addRequired(subject: YamlMap, source: SourceObject, scope: Namespace): void {
  const text = source.string('requiredIf');
  subject.required = source.flag('isRequired');
  if (!text) return;
  const { readers, later, ledger } = scope.survey;
  readers.push({ at: subject, text, scope });
  later.push(() => {
    const ifLost = 'a `requiredIf` was left out';
    const { value, state } = translateRule({
      text,
      property: 'requiredIf',
      subject,
      scope,
      at: subject,
      ifLost,
    });
    if (value) subject.required = 'code' in value ? value.code : value.constant || undefined;
    if (state === 'broken') return;
    ledger.countRule(
      'conditions',
      state === 'whole' ? (subject.required ? [[subject, 'required']] : []) : undefined,
    );
  });
}
