import { optionLabel } from '../../engine/display.ts';
import type { Messages } from '../../engine/localised-form.ts';
import { flatten, type Field } from '../../engine/form.ts';
import type { Answer, Answers } from '../../engine/submission.ts';

/** The same shape, with labels for options' values and words for booleans. Numbers and dates stay fit for sums and sorting. */
export function labelAnswers(fields: Field[], answers: Answers, messages: Messages): Answers {
  const labelled = { ...answers };
  for (const field of flatten(fields)) {
    if (Object.hasOwn(answers, field.key))
      labelled[field.key] = labelAnswer(field, answers[field.key]!, messages);
  }
  return labelled;
}

export function labelAnswer(field: Field, answer: Answer, messages: Messages): Answer {
  if (Array.isArray(answer)) return answer.map((item) => labelAnswer(field, item, messages));
  if (typeof answer === 'number') return answer;
  if (typeof answer === 'boolean') return messages[answer ? 'yes' : 'no']!;
  if (typeof answer === 'string') return optionLabel(field.options ?? field.columns, answer);
  if (field.fields) return labelAnswers(field.fields, answer, messages);
  return Object.fromEntries(
    Object.entries(answer).map(([name, part]) => [name, labelAnswer(field, part, messages)]),
  );
}
