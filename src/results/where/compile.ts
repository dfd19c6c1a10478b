import { bareScope } from '../../engine/bare-scope.ts';
import type { Expression } from '../../engine/expression.ts';
import { fieldsOf, type Definition } from '../../engine/form.ts';
import { own, type Answers, type Outcome } from '../../engine/submission.ts';
import { evaluate, type Scope } from '../../engine/verdict.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { localise } from '../../i18n/localise.ts';
import { parseTerm } from '../../syntax/expression/parse.ts';
import { attempt, Mistake } from '../../syntax/expression/term.ts';
import { dayOf } from '../days.ts';
import { checkWhere } from './check.ts';
import { refusalOf } from './faults.ts';
import { mustDivide } from './possible.ts';
import { calls, namesIn, straighten } from './source.ts';
import { inBothSpellings } from './spellings.ts';
import { typingOf } from './typing.ts';

export interface Where {
  /** The top-level keys that it reads. `test` may be given only those answers. */
  keys: string[];
  /** Pure: the same row gives the same result, so the caller may remember it. */
  test: (row: { version: string; outcome: Outcome; answers: Answers }) => boolean;
}

/** So that a report which runs past midnight means one day throughout. */
function onDay(tree: Expression, today: string): Expression {
  if (!Array.isArray(tree)) return tree;
  const [operator, ...args] = tree;
  if (operator === 'today') return today;
  const rest = args.map((each) => onDay(each, today));
  return operator === 'age' && rest.length === 1 ? [operator, ...rest, today] : [operator, ...rest];
}

/** `label` needs the fields too. A row has the labels of its own version, in the form's first language. */
function labelledScopes(versions: Definition[]): (version: string, answers: Answers) => Scope {
  // A filter compares a label as the results show it, with no answer filled in.
  const engine = { ...SERVER_ENGINE, pipe: undefined };
  const forms = new Map(
    versions.map((definition) => {
      const localised = localise(definition);
      const fields = new Map(fieldsOf(localised.form).map((field) => [field.key, field]));
      return [definition.version, { localised, fields }];
    }),
  );
  return (version, answers) => {
    const { localised, fields } = forms.get(version) ?? forms.get(versions[0]!.version)!;
    const get = (key: string): object | undefined =>
      fields.has(key) ? { field: fields.get(key), value: own(answers, key) } : undefined;
    return { ...bareScope(answers), engine, localised, slots: { get } as Scope['slots'] };
  };
}

/**
 * `versions` has the live definition first. `timezone` is for `today()`, and without one the form's applies.
 * Throws a `Refusal` that names the cause.
 */
export function compileWhere(versions: Definition[], source: string, timezone?: string): Where {
  const straight = straighten(source);
  const term = attempt(() => parseTerm(straight));
  if (term instanceof Mistake) throw refusalOf(term, versions, straight);
  const keys = [...new Set(namesIn(term).map(({ typed }) => typed))];
  const definitions = new Map(versions.map((definition) => [typingOf(definition), definition]));
  const readings = attempt(() => checkWhere(term, [...definitions.keys()], keys));
  if (readings instanceof Mistake) throw refusalOf(readings, versions, straight);
  mustDivide(readings);

  const today = dayOf(Date.now(), timezone ?? versions[0]!.timezone);
  const trees = new Map<string, Expression>();
  for (const reading of readings) {
    const tree = onDay(reading.tree, today);
    for (const version of reading.versions) {
      const definition = definitions.get(version)!;
      trees.set(definition.version, inBothSpellings(tree, definition));
    }
  }
  // A version that goes live during a scan is most like the one before it.
  const latest = trees.get(versions[0]!.version)!;
  const scopeOf = calls(term, 'label') ? labelledScopes(versions) : undefined;
  return {
    keys,
    test({ version, outcome, answers }) {
      const scope = scopeOf?.(version, answers) ?? bareScope(answers);
      scope.outcome = outcome;
      return !!evaluate(trees.get(version) ?? latest, scope);
    },
  };
}
