import type { Option, Text } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { readKeys, schemaOf, type Shape } from './keys.ts';
import type { Report } from './report.ts';
import type { MapNode } from './syntax/node.ts';
import { ANY_SCALAR, listOf, scalar, words, type Value } from './values.ts';
import { code, guess, quoted } from './wording.ts';

const optionValue: Value<string> = scalar(ANY_SCALAR, (typed, refuse) => {
  if (typed === '')
    return refuse('this option is empty', 'remove it or, if it starts with `#`, put it in quotes');
  // Browsers rewrite line ends in what they post, so such a value would never match.
  if (/\p{Cc}/u.test(typed)) {
    return refuse("an option's value cannot hold a line break or a tab", 'move the text to its `label`');
  }
  return typed;
});

const shape: Shape<Option<Text>> = {
  noun: 'option',
  keys: {
    value: { value: optionValue, description: 'What is stored, exactly as typed.', requiredAs: 'staff' },
    label: { value: words, description: 'What the visitor reads, by default the value.' },
  },
  synonyms: { text: 'label', title: 'label', key: 'value', id: 'value' },
};

/** `- Other: please say` is valid YAML, but it is a key and its value. */
function reportColon(node: MapNode, report: Report): boolean {
  const [entry, second] = node.entries.values();
  if (!entry || second || entry.value.kind !== 'text') return false;
  const { key, value } = entry;
  if (guess(key.text, Object.keys(shape.keys), shape.synonyms)) return false;
  const pair = code(`{ value: ${key.text}, label: ${value.text} }`);
  const fix = `write ${quoted(`${key.text}: ${value.text}`.trim())}, or ${pair}`;
  report.error(node, 'a colon in this option is read as the end of a key', fix);
  return true;
}

const option: Value<Option<Text>> = {
  schema: { anyOf: [ANY_SCALAR, schemaOf(shape.keys)] },
  read(node, report, name) {
    if (node.kind === 'map' && reportColon(node, report)) return null;
    const { value, label }: { value?: string | null; label?: Text } =
      node.kind === 'map' ? readKeys(node, shape, report) : { value: optionValue.read(node, report, name) };
    if (!value) return null;
    const result = label === undefined || label === value ? { value } : { value, label };
    report.remember(result, node);
    return result;
  },
};

const list = listOf(option, 'option', { min: 1, max: LIMITS.options });

export const options: Value<Option<Text>[]> = {
  schema: list.schema,
  read(node, report, name) {
    const all = list.read(node, report, name);
    const values = new Set<string>();
    const labels = new Set<Text>();
    for (const each of all ?? []) {
      const value = each.value.normalize();
      const label = each.label ?? value;
      if (values.has(value)) {
        const fix = 'remove one, or give each a `value` of its own';
        report.error(report.placeOf(each, 'value'), `the option ${code(value)} is listed twice`, fix);
      } else if (typeof label === 'string' && labels.has(label)) {
        const fix = 'reword one, so that visitors can tell them apart';
        report.warn(report.placeOf(each, 'label'), `two options read ${code(label)}`, fix);
      }
      values.add(value);
      labels.add(label);
    }
    return all;
  },
};
