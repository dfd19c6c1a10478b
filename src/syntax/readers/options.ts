import type { Option, Text } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import { rule } from '../expression/rule.ts';
import { readKeys, schemaOf, settingsOf, type Key, type Keys, type Shape } from './keys.ts';
import { canonicalLocale } from './locales.ts';
import type { Report } from '../report.ts';
import { checkCutWords } from '../cut-by-comment.ts';
import type { MapNode } from '../node.ts';
import { ANY_SCALAR, editedAs, flag, listOf, scalar, wholeNumber, type ValueReader } from './values.ts';
import { code, guess, quoted } from '../phrases.ts';
import { words } from './author-text.ts';
import { picture } from './picture.ts';

const optionValue: ValueReader<string> = scalar(ANY_SCALAR, (typed, refuse) => {
  if (typed === '')
    return refuse('this option is empty', 'remove it or, if it starts with `#`, put it in quotes');
  // Browsers rewrite line ends in what they post, so such a value would never match.
  if (/\p{Cc}/u.test(typed)) {
    return refuse("an option's value cannot hold a line break or a tab", 'move the text to its `label`');
  }
  return typed;
});

const EXTRA_KEYS = {
  image: {
    value: picture,
    description: 'A picture: a file beside the definition, an https:// address or a path of the site.',
    label: 'Picture',
    hint: 'The label stays below it, and is what a screen reader says.',
  },
  when: { value: rule, description: 'It is offered only if this holds.', label: 'Offer only when', hint: '' },
  exclusive: {
    value: flag,
    description: 'Whether it rules out every other option.',
    label: 'Rules out the others',
    hint: 'For an option such as “None of these”.',
  },
  pinned: {
    value: flag,
    description: 'Whether it keeps its place in a shuffle.',
    label: 'Keep in place',
    hint: 'It does not move when the order is shuffled.',
  },
  capacity: {
    value: wholeNumber(0, LIMITS.places),
    description: 'How many places it has.',
    label: 'Places',
    hint: 'Once they are taken, the option is marked as full.',
    unset: 'No limit',
  },
} satisfies Keys<Option<Text>>;

export type OptionKey = keyof typeof EXTRA_KEYS;

const OWNERS = new Map([
  ['when', 'the options of a `select` or `multiselect`'],
  ['exclusive', 'the options of a `multiselect`'],
  ['capacity', 'the options of a `select` or `multiselect`'],
  ['image', 'the options of a `select`, `multiselect` or `ranking`'],
  ['pinned', 'options and rows'],
]);

export const shuffleKey: Key<true> = {
  value: flag,
  description: 'Whether the order is random.',
  label: 'Shuffle',
  hint: 'Each person sees a different order.',
};

function shapeOf(noun: string, extras: OptionKey[]): Shape<Option<Text>> {
  return {
    noun,
    keys: {
      value: {
        value: editedAs({ kind: 'optionValue' }, optionValue),
        description: 'What is stored, exactly as typed.',
        label: 'Stored as',
        hint: 'What exports show. It stays the same when you reword the label.',
        requiredAs: 'staff',
      },
      label: {
        value: words,
        description: 'What the visitor reads, by default the value.',
        label: 'Label',
        hint: '',
      },
      ...Object.fromEntries(extras.map((name) => [name, EXTRA_KEYS[name]])),
    },
    synonyms: {
      text: 'label',
      title: 'label',
      key: 'value',
      id: 'value',
      if: 'when',
      picture: 'image',
      img: 'image',
    },
    misplaced: (name) =>
      OWNERS.has(name) ? [`only ${OWNERS.get(name)} can have ${code(name)}`, 'remove it'] : undefined,
  };
}

/** `- Other: please say` is valid YAML, but it is a key and its value. */
function reportColon(node: MapNode, shape: Shape<Option<Text>>, report: Report): boolean {
  const [entry, second] = node.entries.values();
  if (!entry || second || entry.value.kind !== 'text') return false;
  const { key, value } = entry;
  if (guess(key.text, Object.keys(shape.keys), shape.synonyms)) return false;
  const pair = code(`{ value: ${key.text}, label: ${value.text} }`);
  const fix = `write ${quoted(`${key.text}: ${value.text}`.trim())}, or ${pair}`;
  report.error(node, 'a colon in this option is read as the end of a key', fix);
  return true;
}

/** `- { en: Tea, pt: Chá }` leaves open what is stored. */
function reportTranslations(node: MapNode, report: Report): boolean {
  const names = [...node.entries.keys()];
  if (names.length < 2 || !names.every((name) => /^\w\w([-_]|$)/.test(name) && canonicalLocale(name)))
    return false;
  const example = `{ value: …, label: { ${names.map((name) => `${name}: …`).join(', ')} } }`;
  const message = 'translations need one `value` that is stored for all of them';
  report.error(node, message, `write ${code(example)}`);
  return true;
}

function optionOf(shape: Shape<Option<Text>>): ValueReader<Option<Text>> {
  return {
    schema: { anyOf: [ANY_SCALAR, schemaOf(shape.keys)] },
    control: { kind: 'keys', settings: settingsOf(shape.keys) },
    read(node, report, name) {
      if (node.kind === 'map' && (reportColon(node, shape, report) || reportTranslations(node, report)))
        return null;
      checkCutWords(node, report);
      const option: { value?: string | null; label?: Text } =
        node.kind === 'map' ? readKeys(node, shape, report) : { value: optionValue.read(node, report, name) };
      if (!option.value) return null;
      if (node.kind === 'map' && option.label === option.value) {
        delete option.label;
        report.texts.delete(node.entries.get('label')!.value);
      }
      report.remember(option, node);
      return option as Option<Text>;
    },
  };
}

function checkDistinct(all: Option<Text>[], noun: string, report: Report): void {
  const values = new Set<string>();
  const labels = new Set<Text>();
  for (const each of all) {
    const value = each.value.normalize();
    const label = each.label ?? value;
    if (values.has(value)) {
      const fix = 'remove one, or give each a `value` of its own';
      report.error(report.placeOf(each, 'value'), `the ${noun} ${code(value)} is listed twice`, fix);
    } else if (typeof label === 'string' && labels.has(label)) {
      const fix = 'reword one, so that visitors can tell them apart';
      report.warn(report.placeOf(each, 'label'), `two ${noun}s read ${code(label)}`, fix);
    }
    values.add(value);
    labels.add(label);
  }
}

/** Options, rows or columns. `extras` are the keys that each may have beside `value` and `label`. */
export function optionList(
  noun: string,
  extras: OptionKey[],
  max: number = LIMITS.options,
): ValueReader<Option<Text>[]> {
  const settle = (all: Option<Text>[], report: Report): void => checkDistinct(all, noun, report);
  const shape = shapeOf(noun, extras);
  const list = listOf(optionOf(shape), noun, { min: 1, max, settle });
  return editedAs({ kind: 'options', noun, settings: settingsOf(shape.keys), max }, list);
}

/** Reports a count that the options cannot fill. */
export function checkOffered(
  field: { options?: unknown[]; min?: number | string; max?: number | string },
  bound: 'min' | 'max',
  report: Report,
): void {
  const offered = field.options?.length;
  if (!offered || Number(field[bound] ?? 0) <= offered) return;
  const message = `${code(bound)} (${field[bound]}) is above the number of options (${offered})`;
  report.error(report.placeOf(field, bound), message, 'lower it, or add options');
}
