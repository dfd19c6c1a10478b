import type { Rule } from '../../engine/expression.ts';
import type { Report } from '../report.ts';
import type { TextNode } from '../node.ts';
import { wrongShape, type ValueReader } from '../readers/values.ts';
import { parseTerm } from './parse.ts';
import { placeIn } from './position.ts';
import { attempt, Mistake, treeOf, type Term } from './term.ts';

/** How each rule was written. It stays out of the rule, which is stored and sent to browsers. */
export const ruleOrigins = new WeakMap<Rule, { term: Term; node: TextNode }>();

/** A comma inside `{ }` cuts a scalar short. That has an error of its own, which explains any other. */
function isCut(node: TextNode, report: Report): boolean {
  return node.plain && report.source[node.end] === ',' && report.hasDiagnosticAt(node);
}

export function reportMistake({ at, message, fix }: Mistake, node: TextNode, report: Report): null {
  if (fix === undefined || isCut(node, report)) return null;
  return report.error(placeIn(node, at, report), message, fix);
}

export const rule: ValueReader<Rule> = {
  schema: { type: ['string', 'number', 'boolean'] },
  control: { kind: 'expression' },
  read(node, report, name) {
    if (node.kind !== 'text') {
      const fix = 'put the whole expression in double quotes, and name keys without braces';
      return wrongShape(node, report, name, 'text', fix);
    }
    const source = node.text.replace(/\r\n?/g, '\n').trim();
    const term = attempt(() => parseTerm(source));
    if (term instanceof Mistake) return reportMistake(term, node, report);
    const result = { source, tree: treeOf(term) };
    ruleOrigins.set(result, { term, node });
    return result;
  },
};
