/** What it means to leave out a property that the importer has no use for. */
import type { Effect } from '../imported.ts';

/** Each holds a rule, which the import counts as not carried over. */
export const RULE = /[a-z](If|Expression)$/;

const BEHAVIOUR = new Set(
  `acceptCarriageReturn acceptedCategories allowCustomChoices bindings choicesByUrl choiceTextsFromQuestion
  choiceValuesFromQuestion clearIfInvisible clearInvisibleValues cookieName copyDefaultValueFromLastEntry correctAnswer
  defaultPanelValue defaultRowValue defaultValue defaultValueFromLastPanel defaultValueFromLastRow eachRowUnique elements
  hasComment hasOther hideIfRowsEmpty isRequired isUnique keyName maskSettings maskType max maxFiles maxLength maxRangeLength
  maxSelectedChoices maxTimeToFinish maxTimeToFinishPage maxValue min minRangeLength minSelectedChoices minValue mode
  partialSendEnabled randomizeCategory readOnly sendResultOnPageNext showCommentArea showOtherItem showPrevButton step
  storeOthersAsComment timeLimit timeLimitPerPage validators valuePropertyName`.split(/\s+/),
);

const CONTENT = /(text|title|description|label|placeholder|caption|html|hint|format|link|cells|datalist)s?$/i;

/** Anything else is layout, or a property that the survey's own site has added. */
export function effectOfLeavingOut(property: string): Effect {
  if (RULE.test(property) || BEHAVIOUR.has(property)) return 'behaviour';
  return CONTENT.test(property) && !/^(show|use)[A-Z]/.test(property) ? 'content' : 'cosmetic';
}
