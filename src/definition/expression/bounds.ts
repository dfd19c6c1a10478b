/** The least and the most that a number can come to. In any doubt, it has no bounds. */
import type { Expression } from '../../engine/expression.ts';
import { shapeOf } from '../../fields/types.ts';
import { definitionOf } from '../field.ts';
import { findEntry, type OutlineField, type Viewpoint } from './outline.ts';

type Bounds = [least: number, most: number];

const ANY: Bounds = [-Infinity, Infinity];

/** Calculated fields that name each other twice would double the work with each. */
const MOST_STEPS = 2000;

function spanning(numbers: number[]): Bounds {
  return numbers.length === 0 || numbers.some(Number.isNaN)
    ? ANY
    : [Math.min(...numbers), Math.max(...numbers)];
}

function limitsOf({ field }: OutlineField): { min?: number; max?: number } {
  return field as { min?: number; max?: number };
}

export function boundsOf(expression: Expression, from: Viewpoint): Bounds {
  let steps = MOST_STEPS;

  function wholeAnswer(tree: Expression | undefined, view: Viewpoint): OutlineField | undefined {
    return Array.isArray(tree) && tree[0] === 'get' && tree.length === 2
      ? findEntry(tree[1] as string, view)
      : undefined;
  }

  function ofAnswer(entry: OutlineField | undefined): Bounds {
    if (!entry || !definitionOf(entry.field)) return ANY;
    const { field } = entry;
    if (field.value) return of(field.value.tree, entry);
    const { kind, among } = shapeOf(field) ?? {};
    if (among) return spanning(field.options?.map(({ value }) => Number(value)) ?? []);
    const { min = -Infinity, max = Infinity } = limitsOf(entry);
    return kind === 'number' ? [min, max] : kind === 'boolean' ? [0, 1] : ANY;
  }

  function ofCount(entry: OutlineField | undefined): Bounds {
    if (!entry || !(entry.inner ?? entry.field.options)) return [0, Infinity];
    if (entry.field.optionsFrom) return [0, limitsOf(entry).max ?? Infinity];
    return [0, limitsOf(entry).max ?? entry.field.options?.length ?? Infinity];
  }

  function of(tree: Expression, view: Viewpoint): Bounds {
    if (--steps < 0) return ANY;
    if (!Array.isArray(tree)) return spanning([Number(tree)]);
    const [operator, ...args] = tree;
    if (operator === 'get') return ofAnswer(wholeAnswer(tree, view));
    if (operator === 'count') return ofCount(wholeAnswer(args[0], view));
    const parts = args.slice(Number(operator === 'choose')).map((each) => of(each, view));
    const [[a, b] = ANY, [c, d] = ANY] = parts;
    switch (operator) {
      case 'add':
        return spanning([a + c, b + d]);
      case 'subtract':
        return spanning([a - d, b - c]);
      case 'multiply':
        return spanning([a * c, a * d, b * c, b * d]);
      case 'divide':
        return c > 0 || d < 0 ? spanning([a / c, a / d, b / c, b / d]) : ANY;
      case 'choose':
        return spanning(parts.flat());
      case 'round':
        return args.length === 1 ? [Math.floor(a), Math.ceil(b)] : ANY;
      case 'floor':
      case 'ceil':
        return [Math.floor(a), Math.ceil(b)];
      case 'min':
      case 'max':
      case 'mean':
        return spanning(parts.flat());
      case 'sum':
        // It skips what is unanswered, and only a literal never is.
        return parts.reduce<Bounds>(
          ([least, most], [low, high], index) =>
            Array.isArray(args[index])
              ? [least + Math.min(0, low), most + Math.max(0, high)]
              : [least + low, most + high],
          [0, 0],
        );
      default:
        return ANY;
    }
  }

  return of(expression, from);
}
