/** What the builder can tell an author about an expression, beyond the checker's faults. */
import { isLiteral, type Term } from '../../../syntax/expression/term.ts';
import { isOn, isWithin, textOf } from '../values.ts';
import { stepsOf, TOKENS } from './expressions.ts';
import { declaredShape, findEarlier, nameOf, questionAt, settingOf, type Question } from './outline.ts';
import type { Path } from '../../../editing/document/index.ts';
import type { Scope } from './rules/rules.ts';

/** The keys whose answers go into an addition or a subtraction, with nothing to stand in for a blank. */
function addedKeys(term: Term, isAdded = false): string[] {
  if (isLiteral(term)) return [];
  const { operator, args } = term;
  const steps = stepsOf(term);
  if (steps) return isAdded && steps.length === 1 ? [steps[0]!.typed] : [];
  // A minus sign is read as a subtraction from a 0 at its own place.
  const isSign =
    operator === 'subtract' && isLiteral(args[0]!) && args[0].at === term.at && args[0].value === 0;
  if (operator === 'add' || (operator === 'subtract' && !isSign))
    return args.flatMap((arg) => addedKeys(arg, true));
  if (operator === 'multiply') return args.flatMap((arg) => addedKeys(arg, isAdded));
  return ['divide', 'round'].includes(operator) ? addedKeys(args[0]!, isAdded) : [];
}

function mayBeBlank(question: Question, { outline }: Scope, path: Path): boolean {
  const canBeRequired = question.type?.settings.some(({ name }) => name === 'required');
  if (!canBeRequired || declaredShape(question)?.kind !== 'number') return false;
  if (!isOn(settingOf(question, 'required'))) return true;
  const own = questionAt(outline, path.slice(0, -1))?.written.when;
  return outline.questions.some(
    ({ path: holder, written: { when } }) =>
      when !== undefined && when !== own && isWithin(question.path, holder) && !isWithin(path, holder),
  );
}

/** For the calculation at `path`, if one blank answer would leave its total empty. */
export function adviceOnBlanks(term: Term, scope: Scope, path: Path): string | undefined {
  const blanks = [...new Set(addedKeys(term))]
    .flatMap((key) => findEarlier(key, scope.view) ?? [])
    .filter((question) => mayBeBlank(question, scope, path));
  if (blanks.length === 0) return undefined;
  const names = new Intl.ListFormat('en', { type: 'disjunction' }).format(
    blanks.map((question) => `“${nameOf(question, scope.outline)}”`),
  );
  const { key } = blanks[0]!;
  const others = blanks.length > 1 ? ', and likewise for the rest' : '';
  return `If ${names} is left blank, this has no result. To count a blank as 0, write sum(${key}) in place of ${key}${others}.`;
}

/** For a text that cannot be read, if it has a question's wording where its key belongs. */
export function adviceOnWording(text: string, { outline, view }: Scope): string | undefined {
  const spaced = (words: string): string =>
    ` ${(words.toLowerCase().replace(/[?:]/g, '').match(TOKENS) ?? []).join(' ')} `;
  const typed = spaced(text);
  const [meant] = outline.questions
    .filter((question) => findEarlier(question.key, view) === question)
    .map((question) => ({ question, words: spaced(textOf(question.written.label, outline.locale)) }))
    .filter(({ words }) => words.trim().includes(' ') && typed.includes(words))
    .sort((one, other) => other.words.length - one.words.length);
  return meant && `Write ${meant.question.key} in place of “${nameOf(meant.question, outline)}”.`;
}
