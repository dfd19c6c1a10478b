/** Compiles conditions on the choices of one page to `:has()`, so that they react with no script. */
import { keysOf, operationsOf, type Expression } from '../engine/expression.ts';
import type { Field } from '../engine/form.ts';
import type { Answer } from '../engine/submission.ts';
import { evaluate, findSlot, type Scope, type Slot } from '../engine/verdict.ts';
import { every, negate, quoted, some, type Condition } from './selector.ts';

/** Past these, a condition waits for the next round trip instead. */
const MOST_COMBINATIONS = 256;
const LONGEST_SELECTOR = 4000;

/** One thing that a choice can hold, and the selector that is true when it does. */
type State = [value: Answer | undefined, condition: Condition];

function valuesOf({ type, options, min, max }: Field): Answer[] | undefined {
  if (type === 'select' || type === 'multiselect') return options!.map((option) => option.value);
  if (type === 'boolean') return [true, false];
  if (type === 'consent') return [true];
  if (!['scale', 'satisfaction', 'nps'].includes(type)) return undefined;
  return Array.from({ length: Number(max) - Number(min) + 1 }, (_, index) => Number(min) + index);
}

/** A radio or a checkbox is the named control itself; an option is inside it. */
function ticked(name: string, value?: Answer): string {
  const which = value === undefined ? ':not([value=""])' : `[value=${quoted((value as string).toString())}]`;
  const control = `[name=${quoted(name)}]`;
  return `:has(:is(${control},${control} *)${which}:checked)`;
}

function oneOf(name: string, values: Answer[], shown: Condition): State[] {
  const states = values.map((value): State => [value, every([shown, ticked(name, value)])]);
  return [[undefined, negate(every([shown, ticked(name)]))], ...states];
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
  readonly #own = new Map<Slot, Condition | undefined>();

  constructor(page: number) {
    this.#page = page;
  }

  /** When a field's own `when` holds. Undefined where CSS cannot tell. */
  ofField(slot: Slot): Condition | undefined {
    if (!this.#own.has(slot)) this.#own.set(slot, this.of(slot.field, slot.scope));
    return this.#own.get(slot);
  }

  of({ when }: Pick<Field, 'when'>, scope: Scope): Condition | undefined {
    const condition = when ? this.#compile(when.tree, scope) : true;
    return typeof condition === 'string' && condition.length > LONGEST_SELECTOR ? undefined : condition;
  }

  /** What CSS cannot tell stays as it was rendered until the next round trip. */
  #shown(slot: Slot): Condition {
    const { field, scope, parent } = slot;
    const own = this.ofField(slot) ?? !!evaluate(field.when!.tree, scope);
    return parent ? every([this.#shown(parent), own]) : own;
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
    // A static page is built once, and knows neither the day nor the link on which it is opened.
    if (operations.some(([name]) => name === 'today' || name === 'age')) return undefined;
    const named = keysOf({ tree }).map((key) => findSlot(scope, key));
    if (named.some((slot) => !slot || slot.field.type === 'hidden')) return undefined;
    const live = (named as Slot[]).filter((slot) => slot.page === this.#page);
    const domains = live.map((slot) => this.#states(slot, tree));
    const rows = domains.includes(undefined) ? undefined : combinations(domains as State[][]);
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
    const { field, path } = slot;
    if (field.locked) return undefined;
    const shown = this.#shown(slot);
    if (field.type === 'matrix') return matrixStates(slot, tree, shown);
    const values = valuesOf(field);
    if (field.type !== 'multiselect') return values && oneOf(path, values, shown);

    // Unless the list is counted or summed, only the options that the expression spells out matter.
    const operations = operationsOf(tree);
    const isPlain =
      keysOf({ tree }).length === 1 && operations.every(([name]) => /^(get|list|among|answered)$/.test(name));
    const literals = operations.flatMap(([name, ...args]) => (name === 'get' ? [] : args));
    if (isPlain && operations.some(([name]) => name === 'answered')) {
      return oneOf(path, [], shown).concat([[values!.slice(0, 1), every([shown, ticked(path)])]]);
    }
    const boxes = values!.filter((value) => !isPlain || literals.includes(value as string));
    const each = boxes.map((value): State[] => {
      const on = every([shown, ticked(path, value)]);
      return [
        [value, on],
        [undefined, negate(on)],
      ];
    });
    return combinations(each)?.map((row): State => {
      const chosen = row.flatMap(([value]) => value ?? []);
      return [chosen.length ? chosen : undefined, every(row.map(([, condition]) => condition))];
    });
  }
}

/** Only an expression about one row can be followed. */
function matrixStates({ field, path }: Slot, tree: Expression, shown: Condition): State[] | undefined {
  const uses = operationsOf(tree).filter(([name, key]) => name === 'get' && key === field.key);
  const [row, ...others] = new Set(uses.map(([, , member]) => member));
  if (typeof row !== 'string' || others.length) return undefined;
  const columns = field.columns!.map((column) => column.value);
  return oneOf(`${path}.${row}`, columns, shown).map(([value, condition]) => [
    value && { [row]: value },
    condition,
  ]);
}
