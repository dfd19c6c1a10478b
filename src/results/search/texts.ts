import type { Answer, Answers, FileReference } from '../../engine/submission.ts';
import { labelsOf, type Question } from './questions.ts';
import { foldedText, type Folded } from './terms.ts';

/** One value among a row's answers. */
export interface AnswerText {
  /** Keys, and the position of each instance of a repeat. */
  path: (string | number)[];
  /** The labels of its question and of those around it, the outermost first. */
  labels: string[];
  /** Its option's labels, and last the value itself. */
  spellings: Folded[];
}

/** A form, or a repeat's instance, may have these keys too. */
function isUpload(answer: object, questions: Question[]): answer is FileReference {
  const isOneQuestion = questions.length > 0 && questions.every(({ members }) => members.size === 0);
  return isOneQuestion && ['id', 'name', 'type', 'size'].every((key) => Object.hasOwn(answer, key));
}

function* textsIn(
  answer: Answer,
  questions: Question[],
  path: AnswerText['path'],
  labels: string[],
): Generator<AnswerText> {
  if (typeof answer !== 'object') {
    const value = String(answer);
    const spellings = [...questions.flatMap((question) => labelsOf(question, value)), foldedText(value)];
    yield { path, labels, spellings };
  } else if (Array.isArray(answer)) {
    const isRepeat = questions.some(({ members }) => members.size > 0);
    for (const [index, item] of answer.entries()) {
      if (!isRepeat) yield* textsIn(item, questions, path, labels);
      else
        yield* textsIn(item, questions, [...path, index], labels.with(-1, `${labels.at(-1)} ${index + 1}`));
    }
  } else if (isUpload(answer, questions)) {
    // Its id is random, and may spell a short name such as Ada.
    yield* textsIn(answer.name, [], path, labels);
  } else {
    for (const [key, part] of Object.entries(answer)) {
      const members = questions.flatMap((question) => question.members.get(key) ?? []);
      // A part that is no question of its own goes by its answer's label.
      if (members.length === 0 && path.length > 0) yield* textsIn(part, [], path, labels);
      else yield* textsIn(part, members, [...path, key], [...labels, members[0]?.label ?? key]);
    }
  }
}

/** `forms` are the versions whose labels count. The first that has a question names it. */
export function answerTexts(answers: Answers, forms: Question[]): Generator<AnswerText> {
  return textsIn(answers, forms, [], []);
}
