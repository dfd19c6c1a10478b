import type { Definition } from '../../engine/form.ts';
import { splitQuestion } from '../../results/sharing/hide.ts';
import type { Shareable, SharedView } from '../../results/sharing/view.ts';
import { filterInWords } from '../../results/where/words.ts';

/** A link's filter and split, for its owners. Readers never get these words. */
export function scopeInWords(
  versions: Definition[],
  questions: Map<string, Shareable>,
  { filter, by }: Pick<SharedView, 'filter' | 'by'>,
): string {
  const conditions = filterInWords(versions, filter);
  const counted = conditions.length > 0 ? `Filter: ${conditions.join('; ')}.` : 'All complete responses.';
  if (!by) return counted;
  const question = splitQuestion(questions, by);
  return `${counted} Split by ${question ? `“${question.label}”` : by.replace(/^@/, '')}.`;
}
