/** A phone number is stored tidied, however the owner types or pastes it. An older one may be stored as typed. */
import { namedFields } from '../../engine/claims.ts';
import type { Expression } from '../../engine/expression.ts';
import type { Definition, Field } from '../../engine/form.ts';
import { traitsOf } from '../../fields/types.ts';

/** The tree, with each text that is compared with a structured answer sought in its tidy spelling too. */
export function inBothSpellings(whole: Expression, { pages }: Definition): Expression {
  const fields = new Map(namedFields(pages.flatMap((page) => page.fields)));

  /** Absent unless `subject` is such an answer, and tidying changes a text of `sought`. */
  function widened(sought: Expression | undefined, subject: Expression | undefined): Expression | undefined {
    if (sought === undefined || !Array.isArray(subject) || subject[0] !== 'get') return undefined;
    const keys = subject.slice(1).filter((step) => typeof step === 'string');
    const field = fields.get(keys.join('.')) as Field | undefined;
    const typed =
      Array.isArray(sought) && sought[0] === 'list' ? (sought.slice(1) as Expression[]) : [sought];
    const tidied = typed.flatMap(
      (text) => (field && typeof text === 'string' && traitsOf(field).tidied?.(text, field)) || [],
    );
    return tidied.every((text) => typed.includes(text)) ? undefined : ['list', ...typed, ...tidied];
  }

  function rewrite(tree: Expression): Expression {
    if (!Array.isArray(tree)) return tree;
    const [operator, ...args] = tree;
    if (operator === 'eq' || operator === 'ne' || operator === 'among') {
      const [left, right] = args;
      const [forLeft, forRight] = [widened(right, left), widened(left, right)];
      const test: Expression | undefined = forLeft
        ? ['among', left!, forLeft]
        : forRight && (operator === 'among' ? ['among', forRight, right!] : ['among', right!, forRight]);
      if (test) return operator === 'ne' ? ['not', test] : test;
    }
    return [operator, ...args.map(rewrite)];
  }

  return rewrite(whole);
}
