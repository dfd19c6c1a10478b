import {
  checkBounds,
  placeholderKey,
  questionKeys,
  uniqueKey,
  type DefinitionOf,
  type TypeCard,
} from '../../syntax/readers/field-keys.ts';
import { editedAs, scalar, wholeNumber, type ValueReader } from '../../syntax/readers/values.ts';
import { count } from '../../syntax/phrases.ts';
import { LIMITS, TEXT_LENGTH, TEXTAREA_LENGTH } from '../../engine/limits.ts';
import { compilePattern, PatternError } from './pattern.ts';
import { choicesOf } from '../../syntax/readers/control.ts';

const pattern: ValueReader<string> = scalar(
  { type: 'string', maxLength: LIMITS.patternLength },
  (source, refuse) => {
    if (source.length > LIMITS.patternLength) {
      const fix = `keep to the limit of ${LIMITS.patternLength}`;
      return refuse(`the pattern has ${source.length} characters`, fix);
    }
    if (/^\/\^.*\/[a-z]*$|^\/.*\$\/[a-z]*$/.test(source)) {
      return refuse('the slashes around this pattern would be matched as text', 'remove them, and any flags');
    }
    try {
      compilePattern(source);
      return source;
    } catch (error) {
      if (error instanceof PatternError) return refuse(error.message, error.fix);
      throw error;
    }
  },
);

const COMMON_PATTERNS = choicesOf({
  '\\d+': 'Only digits',
  '[\\p{L}\\p{M} ]+': 'Only letters and spaces',
  '[A-Za-z\\d]+': 'Only A to Z and digits',
  '\\S+': 'No spaces',
});

function cardOf(name: string, icon: string, label = 'Your question'): TypeCard {
  return { name, category: 'Text', icon, starter: { label } };
}

function freeText(
  description: string,
  card: TypeCard,
  usualLength: number,
  synonyms: string[],
): DefinitionOf<'text'> {
  return {
    description,
    card,
    synonyms,
    keys: {
      ...questionKeys,
      placeholder: placeholderKey,
      unique: uniqueKey,
      minLength: {
        value: wholeNumber(0, LIMITS.maxLength),
        description: 'The fewest characters in an answer.',
        label: 'Fewest characters',
        hint: '',
        unset: 'No minimum',
      },
      maxLength: {
        value: wholeNumber(1, LIMITS.maxLength),
        description: `The most characters in an answer, by default ${count(usualLength)}.`,
        label: 'Most characters',
        hint: '',
        unset: count(usualLength),
      },
      pattern: {
        value: editedAs({ kind: 'pattern', suggestions: COMMON_PATTERNS }, pattern),
        description: 'A regular expression that the whole answer must match.',
        label: 'Format',
        hint: 'The whole answer must fit it.',
        unset: 'Anything',
        isAdvanced: true,
      },
    },
    check(field, report) {
      checkBounds(field, report, 'minLength', 'maxLength');
      if (report.wrote(field, 'maxLength') || (field.minLength ?? 0) <= usualLength) return;
      const message = `\`minLength\` (${field.minLength}) is above the default \`maxLength\` (${usualLength})`;
      report.error(report.placeOf(field, 'minLength'), message, 'set `maxLength` too');
    },
  };
}

export const text = freeText('One line of text.', cardOf('Short text', 'M4 9h16M4 15h9'), TEXT_LENGTH, [
  'string',
]);
export const textarea = freeText(
  'Several lines of text.',
  cardOf('Long text', 'M4 5h16M4 10h16M4 15h16M4 20h9'),
  TEXTAREA_LENGTH,
  ['comment', 'paragraph'],
);
export const email: DefinitionOf<'email'> = {
  description: 'An email address.',
  card: cardOf('Email', 'M3 6h18v13H3zM3 7l9 7 9-7', 'Your email address'),
  keys: { ...questionKeys, placeholder: placeholderKey, unique: uniqueKey },
};
export const url: DefinitionOf<'url'> = {
  description: 'A web address.',
  card: cardOf('Link', 'M9 15l6-6M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2', 'Your website'),
  keys: { ...questionKeys, placeholder: placeholderKey, unique: uniqueKey },
};
export const tel: DefinitionOf<'tel'> = {
  description: 'A phone number.',
  card: cardOf(
    'Phone',
    'M8 3h8a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM11 17.5h2',
    'Your phone number',
  ),
  synonyms: ['phone'],
  keys: { ...questionKeys, placeholder: placeholderKey, unique: uniqueKey },
  check(field) {
    // People space and punctuate one number in many ways.
    if (field.unique) field.unique = 'digits';
  },
};
