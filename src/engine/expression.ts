/** The exports of `operators.ts`. */
export type Operator =
  | 'get'
  | 'list'
  | 'eq'
  | 'ne'
  | 'lt'
  | 'le'
  | 'gt'
  | 'ge'
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'divide'
  | 'and'
  | 'or'
  | 'not'
  | 'among'
  | 'answered'
  | 'count'
  | 'sum'
  | 'choose'
  | 'round'
  | 'today'
  | 'age'
  | 'outcome'
  | 'min'
  | 'max'
  | 'mean'
  | 'abs'
  | 'floor'
  | 'ceil'
  | 'trunc'
  | 'mod'
  | 'pow'
  | 'sqrt'
  | 'toNumber'
  | 'days'
  | 'addDays'
  | 'year'
  | 'month'
  | 'day'
  | 'toDate'
  | 'length'
  | 'lower'
  | 'upper'
  | 'trim'
  | 'substring'
  | 'concat'
  | 'join'
  | 'contains'
  | 'startsWith'
  | 'endsWith'
  | 'matches'
  | 'split'
  | 'at'
  | 'lookup'
  | 'distinct'
  | 'label'
  | 'column'
  | 'index';

/** A literal, or an operator and its arguments. `guests[0].age` is `['get', 'guests', 0, 'age']`. */
export type Expression = string | number | boolean | [Operator, ...Expression[]];

/** An expression, and its text as the author wrote it. */
export interface Rule {
  source: string;
  tree: Expression;
}

/** Every operation in an expression, outermost first. */
export function operationsOf(tree: Expression): [Operator, ...Expression[]][] {
  return Array.isArray(tree) ? [tree, ...tree.slice(1).flatMap(operationsOf)] : [];
}

/** The keys that an expression names. */
export function keysOf({ tree }: Pick<Rule, 'tree'>): string[] {
  return [...new Set(operationsOf(tree).flatMap(([name, key]) => (name === 'get' ? (key as string) : [])))];
}

/** Whether the operator asks for more than its arguments: for the day, or about a field. */
export function asksScope(operator: Operator): boolean {
  return ['today', 'age', 'label', 'column', 'index'].includes(operator);
}
