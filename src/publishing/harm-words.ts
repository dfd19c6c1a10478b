import type { Definition } from '../engine/form.ts';
import { wordedFields } from './worded-fields.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';

const sentence = (text: string): string => `${text[0]!.toUpperCase()}${text.slice(1)}.`;

/** Each harm as sentences, with the wording of the question that it is about: an owner may never have seen a key. */
export function harmInWords(harm: Diagnostic[], definitions: (Definition | undefined)[]): string[] {
  const byKey = wordedFields(definitions);
  return harm.map(({ message, fix }) => {
    // An option's value comes before its question's key.
    const keys = Array.from(
      message.matchAll(/(?<!(?:option|row|column|quota) )`(?:[^`\s]+\.)?([^`\s.]+)`/g),
      ([, key]) => key!,
    );
    const label = keys.map((key) => byKey.get(key)?.[0]?.label).find(Boolean);
    return `${label ? `“${label.replaceAll('`', '’')}” – ` : ''}${sentence(message)} ${sentence(fix)}`;
  });
}
