import { checkBounds, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { scalar, wholeNumber, type ValueReader } from '../../syntax/readers/values.ts';
import { count } from '../../syntax/phrases.ts';
import { LIMITS, TEXT_LENGTH, TEXTAREA_LENGTH } from '../../engine/limits.ts';
import { compilePattern, PatternError } from './pattern.ts';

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

function freeText(description: string, usualLength: number, synonyms: string[]): DefinitionOf<'text'> {
  return {
    description,
    synonyms,
    keys: {
      ...questionKeys,
      minLength: {
        value: wholeNumber(0, LIMITS.maxLength),
        description: 'The fewest characters in an answer.',
      },
      maxLength: {
        value: wholeNumber(1, LIMITS.maxLength),
        description: `The most characters in an answer, by default ${count(usualLength)}.`,
      },
      pattern: { value: pattern, description: 'A regular expression that the whole answer must match.' },
    },
    check(field, report) {
      checkBounds(field, report, 'minLength', 'maxLength');
      if (report.wrote(field, 'maxLength') || (field.minLength ?? 0) <= usualLength) return;
      const message = `\`minLength\` (${field.minLength}) is above the default \`maxLength\` (${usualLength})`;
      report.error(report.placeOf(field, 'minLength'), message, 'set `maxLength` too');
    },
  };
}

export const text = freeText('One line of text.', TEXT_LENGTH, ['string']);
export const textarea = freeText('Several lines of text.', TEXTAREA_LENGTH, ['comment', 'paragraph']);
export const email: DefinitionOf<'email'> = { description: 'An email address.', keys: questionKeys };
export const url: DefinitionOf<'url'> = { description: 'A web address.', keys: questionKeys };
export const tel: DefinitionOf<'tel'> = {
  description: 'A phone number.',
  synonyms: ['phone'],
  keys: questionKeys,
};
