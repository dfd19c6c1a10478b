import type { Setting } from '../../../syntax/readers/control.ts';
import { capitalised } from './written.ts';

/** A fault as a sentence, with keys and choices called what their controls are called. */
export function inPlainWords(
  { message, fix }: { message: string; fix: string },
  settings: Setting[],
): string {
  const choices = settings.flatMap(({ control }) => (control.kind === 'choice' ? control.choices : []));
  const sentences = [message, fix].map((part) => {
    const words = part.replace(/“(\w+)(?:: true)?”/g, (whole, name: string) => {
      const named =
        settings.find((each) => each.name === name) ?? choices.find((each) => each.value === name);
      return named ? `“${named.label}”` : whole;
    });
    return capitalised(words) + (words.endsWith('?') ? '' : '.');
  });
  return sentences.join(' ');
}
