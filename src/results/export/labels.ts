import type { Messages } from '../../engine/localised-form.ts';
import { flatten, type Field } from '../../engine/form.ts';
import type { Answer, Answers } from '../../engine/submission.ts';
import { labelOfValue } from '../../fields/list/rows.ts';
import type { ExportedSubmission } from './reading.ts';

/** Where answers stand in their submission. In a list, one value may have another label under each parent. */
export interface Place {
  reading: Pick<ExportedSubmission, 'slot'>;
  prefix: string;
}

/** The same shape, with labels for options' values and words for booleans. Numbers and dates stay fit for sums and sorting. */
export function labelAnswers(fields: Field[], answers: Answers, messages: Messages, place?: Place): Answers {
  const labelled = { ...answers };
  for (const field of flatten(fields)) {
    if (Object.hasOwn(answers, field.key))
      labelled[field.key] = labelAnswer(field, answers[field.key]!, messages, place);
  }
  return labelled;
}

export function labelAnswer(field: Field, answer: Answer, messages: Messages, place?: Place): Answer {
  if (Array.isArray(answer) && field.fields)
    return (answer as Answers[]).map((instance, index) => {
      const inner = place && { ...place, prefix: `${place.prefix}${field.key}[${index}].` };
      return labelAnswers(field.fields, instance, messages, inner);
    });
  if (Array.isArray(answer)) return answer.map((item) => labelAnswer(field, item, messages, place));
  if (typeof answer === 'number') return answer;
  if (typeof answer === 'boolean') return messages[answer ? 'yes' : 'no']!;
  if (typeof answer === 'string') {
    const slot = field.optionsFrom?.match && place?.reading.slot(place.prefix + field.key);
    return labelOfValue(field, answer, slot?.scope);
  }
  return Object.fromEntries(
    Object.entries(answer).map(([name, part]) => [name, labelAnswer(field, part, messages)]),
  );
}
