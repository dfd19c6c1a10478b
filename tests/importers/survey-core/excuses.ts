/** Which line of the report tells an author of which kind of difference. A general warning excuses nothing. */
import type { Loss } from '../../../src/importers/imported.ts';

export type Aspect = 'shown' | 'offered' | 'calculated' | 'refused' | 'ending';

/** These say that an expression may now give another result. */
const IN_ANY_RULE =
  /^a rule (names its own|that named the first|that calls|that SurveyJS)|^in a calculation|^texts that are all|^rounding a missing|^`(substring|currentDate)|^a text that is used as a date|no value while it is hidden|^a default no longer|^of several questions|^a name may now mean|^choices are now in the order|^a span of time|^a fixed date/;

const REPAIRED = /^a question cannot work as it was|^choices from a web address|^an item of /;

const EXCUSES: Record<Aspect, RegExp> = {
  shown:
    /^a condition (was left out|cannot work)|greys out|`enableIf` was left|no choice to offer|trigger.* (left out|hidden)|^no equivalent for `(\w+If|choicesByUrl)`|^`choicesFromQuestion`/,
  offered:
    /^a condition (was left out|cannot work)|greys out|carried forward|^no equivalent for `choice|^a `when`|very long list|always offered|^a ranking now/,
  calculated:
    /^a calculation|^a value that a rule set|^`precision`|^several choices|stored only if|pass over an entry/,
  refused:
    /^a check|validator.* left out|`requiredIf` was left|^a `\w+` cannot work|^no equivalent for `(mask|keyName|isUnique|eachRowUnique|choicesByUrl|min|max|readOnly|validators)|checked for its form|^a ranking (must|now)|needs its `min`|^a person now adds|always offered/,
  ending: /^an ending was left/,
};

/** These change the answer itself, and so whatever follows from it. */
export const CHANGES_ANSWER =
  /^a rule that fills in an answer|^no equivalent for `(mask|valuePropertyName|defaultValue)|^a `default` cannot|^a question cannot work as it was|^choices from a web address/;

export function excuses({ effect, cause }: Loss, aspect: Aspect): boolean {
  return (
    effect === 'behaviour' && [EXCUSES[aspect], IN_ANY_RULE, REPAIRED].some((pattern) => pattern.test(cause))
  );
}
