/** Compiles conditions on the choices of one page to `:has()`, so that they react with no script. */
import { asksScope, keysOf, operationsOf, type Expression } from '../engine/expression.ts';
import type { Field, Option } from '../engine/form.ts';
import type { Answer } from '../engine/submission.ts';
import { applies, evaluate, findSlot, type Scope, type Slot } from '../engine/verdict.ts';
import { shapeOf, traitsOf } from '../fields/types.ts';
import { every, negate, quoted, some, type Condition } from './selector.ts';
import { meterIn } from '../markup/instance-cost.ts';

/** Past these, a condition waits for the next round trip instead. */
const MOST_COMBINATIONS = 256;
const LONGEST_SELECTOR = 4000;
const STEPS_PER_STATE = 4;

/** One thing that a choice can hold, and the selector that is true when it does. */
type State = [value: Answer | undefined, condition: Condition];

/** A radio or a checkbox is the named control itself; an option is inside it. */
function ticked(name: string, value?: Answer): string {
  const which =
    value === undefined
      ? ':not([value=""])'
      : `[value=${quoted((value as string | number | boolean).toString())}]`;
  const control = `[name=${quoted(name)}]`;
  // A browser tries this on every element of the form, from the left, so the quickest test goes first.
  return `:has(:checked${which}:is(${control},${control} *))`;
}

/** `chosen` says when the control holds that value or, given none, any value. */
function oneOf(values: Answer[], chosen: (value?: Answer) => Condition): State[] {
  return [[undefined, negate(chosen())], ...values.map((value): State => [value, chosen(value)])];
}

function combinations<Item>(lists: Item[][]): Item[][] | undefined {
  if (lists.reduce((total, list) => total * list.length, 1) > MOST_COMBINATIONS) return undefined;
  return lists.reduce<Item[][]>(
    (rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])),
    [[]],
  );
}

export class CssLogic {
  readonly #page: number;
  readonly #compiled = new Map<Scope, Map<Field | Option, Condition | undefined>>();

  constructor(page: number) {
    this.#page = page;
  }

  /** When the `when` of a field or an option holds. Undefined where CSS cannot tell. */
  of(part: Field | Option, scope: Scope): Condition | undefined {
    if (!part.when) return true;
    const known = this.#compiled.get(scope) ?? new Map<Field | Option, Condition | undefined>();
    this.#compiled.set(scope, known);
    if (!known.has(part)) {
      const condition = this.#compile(part.when.tree, scope);
      known.set(part, String(condition).length > LONGEST_SELECTOR ? undefined : condition);
    }
    return known.get(part);
  }

  /** When a choice has anything to choose from. */
  anyOption({ field, scope }: Slot): Condition {
    return some(field.options!.map((option) => this.#holds(option, scope)));
  }

  /** What CSS cannot tell stays as it was rendered until the next round trip. */
  #holds(part: Field | Option, scope: Scope): Condition {
    return this.of(part, scope) ?? applies(part, scope);
  }

  #shown({ field, scope, parent }: Slot): Condition {
    return every([!parent || this.#shown(parent), this.#holds(field, scope)]);
  }

  /** An option stays ticked when a rule hides it, but no longer counts. */
  #chosen({ field, path, scope, hiddenOptions }: Slot, value?: Answer): Condition {
    if (!hiddenOptions) return ticked(path, value);
    const options = field.options!.filter((option) => value === undefined || option.value === value);
    return some(options.map((option) => every([this.#holds(option, scope), ticked(path, option.value)])));
  }

  #compile(tree: Expression, scope: Scope): Condition | undefined {
    if (!Array.isArray(tree)) return !!tree;
    const [operator, ...args] = tree;
    if (operator !== 'and' && operator !== 'or' && operator !== 'not') return this.#atom(tree, scope);
    const parts = args.map((argument) => this.#compile(argument, scope));
    const known = parts.filter((part) => part !== undefined);
    if (known.length < parts.length) return undefined;
    if (operator === 'not') return negate(known[0]!);
    return operator === 'and' ? every(known) : some(known);
  }

  /** Tries every state of the choices that a comparison names, with the real operators. */
  #atom(tree: Expression, scope: Scope): Condition | undefined {
    const operations = operationsOf(tree);
    // A static page is built once, and knows neither the day, nor the link on which it is opened, nor a new instance's place.
    if (operations.some(([name]) => asksScope(name))) return undefined;
    const named = keysOf({ tree }).map((key) => findSlot(scope, key));
    if (named.some((slot) => !slot || slot.type?.isFromLink)) return undefined;
    const live = (named as Slot[]).filter((slot) => slot.page === this.#page);
    const domains = live.map((slot) => this.#states(slot, tree));
    const rows = domains.includes(undefined) ? undefined : combinations(domains as State[][]);
    meterIn(scope)?.spend(STEPS_PER_STATE * (domains.flat().length + (rows?.length ?? 0)));
    if (!rows) return undefined;

    const actual = live.map((slot) => slot.value);
    const holds: Condition[] = [];
    const fails: Condition[] = [];
    for (const row of rows) {
      row.forEach(([value], index) => (live[index]!.value = value));
      (evaluate(tree, scope) ? holds : fails).push(every(row.map(([, condition]) => condition)));
    }
    live.forEach((slot, index) => (slot.value = actual[index]));
    return holds.length <= fails.length ? some(holds) : negate(some(fails));
  }

  #states(slot: Slot, tree: Expression): State[] | undefined {
    const { field } = slot;
    const values = traitsOf(field).ticks?.(field);
    if (!values || field.locked) return undefined;
    const shown = this.#shown(slot);
    if (field.rows) return matrixStates(slot, values, tree, shown);
    const chosen = (value?: Answer): Condition => every([shown, this.#chosen(slot, value)]);
    if (shapeOf(field)?.kind !== 'list') return oneOf(values, chosen);

    // Unless the list is counted or summed, only the options that the expression spells out matter.
    const operations = operationsOf(tree);
    const isPlain =
      keysOf({ tree }).length === 1 && operations.every(([name]) => /^(get|list|among|answered)$/.test(name));
    const literals = operations.flatMap(([name, ...args]) => (name === 'get' ? [] : args));
    if (isPlain && operations.some(([name]) => name === 'answered')) {
      return oneOf([values.slice(0, 1)], () => chosen());
    }
    const boxes = values.filter((value) => !isPlain || literals.includes(value as string));
    const each = boxes.map((value): State[] => {
      const on = chosen(value);
      return [
        [value, on],
        [undefined, negate(on)],
      ];
    });
    return combinations(each)?.map((row): State => {
      const list = row.flatMap(([value]) => value ?? []);
      return [list.length ? list : undefined, every(row.map(([, condition]) => condition))];
    });
  }
}

/** Only an expression about one row can be followed. */
function matrixStates(
  { field, path }: Slot,
  columns: Answer[],
  tree: Expression,
  shown: Condition,
): State[] | undefined {
  const uses = operationsOf(tree).filter(([name, key]) => name === 'get' && key === field.key);
  const [row, ...others] = new Set(uses.map(([, , member]) => member));
  if (typeof row !== 'string' || others.length) return undefined;
  const chosen = (value?: Answer): Condition => every([shown, ticked(`${path}.${row}`, value)]);
  return oneOf(columns, chosen).map(([value, condition]) => [value && { [row]: value }, condition]);
}
