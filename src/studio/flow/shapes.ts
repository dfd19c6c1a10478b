/** The small parts that the diagram is drawn with. */
import type { Element } from 'hast';
import { h, s } from 'hastscript';
import type { Rule } from '../../engine/expression.ts';
import type { Ending } from '../../engine/form.ts';
import { shorten } from '../../syntax/phrases.ts';

const LONGEST_TEXT = 140;

export function arrow(): Element {
  const line = s('path', { d: 'M8 0v30M2 24l6 7 6-7' });
  return s('svg.arrow', { viewBox: '0 0 16 32', ariaHidden: 'true' }, line);
}

export function condition(lead: string, rule: Rule): Element {
  return h('p.condition', `${lead} `, h('code', rule.source));
}

export function excerpt(text: string): string {
  return shorten(text, LONGEST_TEXT).toWellFormed();
}

export function endingWords({ text = '', redirect }: Ending): Element {
  return h('p', { dir: 'auto' }, redirect ? `Go to ${redirect}` : excerpt(text));
}

export function endingLead({ when }: Ending, index: number): Element {
  if (when) return condition(index ? 'Else if' : 'If', when);
  return h('p.condition', index ? 'Otherwise' : 'When it is complete');
}
