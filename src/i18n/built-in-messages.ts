import type { LocalisedForm, Messages } from '../engine/localised-form.ts';
import { ar } from './ar.ts';
import { de } from './de.ts';
import { en } from './en.ts';
import { es } from './es.ts';
import { fr } from './fr.ts';
import { ja } from './ja.ts';
import { pt } from './pt.ts';

/** The built-in messages, by language subtag. */
export const BUILT_IN_MESSAGES: Record<string, Messages> = { en, pt, es, fr, de, ar, ja };

/** Whether the form or the site has words of its own for this message. */
export function isReworded({ locale, messages }: LocalisedForm, name: string): boolean {
  const builtIn = BUILT_IN_MESSAGES[new Intl.Locale(locale).language]?.[name] ?? BUILT_IN_MESSAGES.en![name];
  return messages[name] !== builtIn;
}
