import { waysToCount, wayWritten } from '../editing/ways-to-count.ts';
import { keysOf, type Rule } from '../engine/expression.ts';
import type { Definition } from '../engine/form.ts';
import { wordedFields } from './worded-fields.ts';

const TOKEN = /'[^']*'|"[^"]*"|outcome\(\)|[\p{L}_][\p{L}\p{M}\p{N}_]*\(?|[=!<>]=/gu;
const COMPARISONS = new Map(
  Object.entries({
    'outcome()': 'the response',
    '==': 'is',
    '!=': 'is not',
    '<=': 'is at most',
    '>=': 'is at least',
  }),
);

/** Puts questions and options by their wording into a rule. The first definition that has a key names it. */
export function ruleWording(definitions: (Definition | undefined)[]): (source: string) => string {
  const byKey = wordedFields(definitions);
  return (source) => {
    const named = (source.match(TOKEN) ?? []).flatMap((token) => byKey.get(token) ?? []);
    const options = named.flatMap((field) => field.options ?? []);
    return source.replace(TOKEN, (token) => {
      const isText = /^['"]/.test(token);
      const value = token.slice(1, -1);
      const label = isText
        ? (options.find((each) => each.value === value)?.label ?? value)
        : byKey.get(token)?.[0]?.label;
      return label ? `“${label}”` : (COMPARISONS.get(token) ?? token);
    });
  };
}

/** The builder's words for `seats`, unless it is a calculation of the author's own. */
export function seatsInWords(seats: Rule, definitions: (Definition | undefined)[]): string | undefined {
  const [key = ''] = keysOf(seats);
  const name = wordedFields(definitions).get(key)?.[0]?.label || key;
  const ways = ['repeat', 'boolean', 'number'].flatMap((kind) => waysToCount(kind, key, name));
  return wayWritten(ways, seats.source)?.[1];
}
