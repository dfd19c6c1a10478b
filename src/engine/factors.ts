/** The fields whose value the server chooses, as the plain data that a draw needs. */
import { bareScope } from './bare-scope.ts';
import { asksScope, keysOf, operationsOf, type Expression, type Rule } from './expression.ts';
import { groupMembers, type Field, type Form, type Page } from './form.ts';
import { onceEach } from './once-each.ts';
import { own, type Answers } from './submission.ts';
import { evaluate } from './verdict.ts';

export interface Factor {
  key: string;
  values: string[];
  /** Its conditions that name only earlier factors. Any other is judged with the answers. */
  conditions: Expression[];
}

const factorsIn = onceEach((pages: Page<unknown>[]): Factor[] => {
  const factors: Factor[] = [];
  const isKnownAtStart = ({ tree }: Rule): boolean =>
    keysOf({ tree }).every((name) => factors.some(({ key }) => key === name)) &&
    operationsOf(tree).every(([name]) => !asksScope(name));

  function visit(fields: Field<unknown>[], outer: Rule[]): void {
    for (const field of fields) {
      const rules = field.when ? [...outer, field.when] : outer;
      visit(groupMembers(field) ?? [], rules);
      if (!field.isBalanced) continue;
      const conditions = rules.filter(isKnownAtStart).map(({ tree }) => tree);
      factors.push({ key: field.key, values: field.options!.map(({ value }) => value), conditions });
    }
  }

  for (const { fields, when } of pages) visit(fields, when ? [when] : []);
  return factors;
});

export function factorsOf<T>({ pages }: Pick<Form<T>, 'pages'>): Factor[] {
  return factorsIn(pages);
}

/** Whether a start with these values needs one for the factor. A new version may have added it, or dropped its option. */
export function isDue({ key, values, conditions }: Factor, assigned: Record<string, string>): boolean {
  if (values.includes(own(assigned, key)!)) return false;
  return conditions.every((tree) => evaluate(tree, bareScope(assigned)));
}

/** The values among these that the server chose and that this version still offers. Nothing unless it assigns. */
export function assignedAmong<T>(form: Pick<Form<T>, 'pages'>, answers: Answers): Answers | undefined {
  const factors = factorsOf(form);
  if (factors.length === 0) return undefined;
  const kept = factors.filter(({ key, values }) => values.includes(own(answers, key) as string));
  return Object.fromEntries(kept.map(({ key }) => [key, answers[key]!]));
}
