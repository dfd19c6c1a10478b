/** Text that a visitor reads: one value, or a map by locale. */
import type { Text } from '../../engine/form.ts';
import { canonicalLocale } from './locales.ts';
import { checkCutWords } from '../cut-by-comment.ts';
import { isBlankNode } from '../node.ts';
import { checkTextLimits } from './text-limits.ts';
import { text, wrongShape, type ValueReader } from './values.ts';
import { code } from '../phrases.ts';
import type { WordsControl } from './control.ts';

/** `one` reads each translation. The report keeps the result, to be held against the form's locales. */
export function byLocale(
  one: ValueReader<string>,
  traits: Omit<WordsControl, 'kind'> = {},
): ValueReader<Text> {
  const { mayStayPlain } = traits;
  const mayBePartial = traits.builtIn !== undefined;
  return {
    schema: { anyOf: [one.schema, { type: 'object', additionalProperties: one.schema }] },
    control: { kind: 'words', ...traits },
    read(node, report, name) {
      if (node.kind !== 'map') {
        if (!mayStayPlain) report.texts.set(node, { name, mayBePartial });
        checkCutWords(node, report);
        checkTextLimits(node, report);
        return one.read(node, report, name);
      }
      if (![...node.entries.keys()].some(canonicalLocale)) {
        const fix = 'put the text in quotes, or give it by locale, such as `{ en: Hello, pt: Olá }`';
        return wrongShape(node, report, name, 'text', fix);
      }
      report.texts.set(node, { name, mayBePartial });
      const found = new Map<string, string | null>();
      for (const [tag, { key, value }] of node.entries) {
        const locale = canonicalLocale(tag) ?? tag;
        if (found.has(locale)) report.error(key, `${name} is given twice in ${code(locale)}`, 'remove one');
        checkCutWords(value, report);
        checkTextLimits(value, report);
        if (!isBlankNode(value)) found.set(locale, one.read(value, report, 'each translation'));
      }
      if (found.size === 0) return report.error(node, `${name} is empty in every language`, 'fill it in');
      const translations = [...found].filter((entry): entry is [string, string] => entry[1] !== null);
      const result = { translations: Object.fromEntries(translations.sort(([a], [b]) => (a < b ? -1 : 1))) };
      report.remember(result, node);
      report.remember(result.translations, node);
      return result;
    },
  };
}

export const words: ValueReader<Text> = byLocale(text);

export const markdown: ValueReader<Text> = byLocale(text, { isMarkdown: true });
