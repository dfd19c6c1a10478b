import { fewListed, listedSpelling } from '../../results/where/listed.ts';
import type { Question } from '../../results/where/questions.ts';
import { summarise } from '../../results/summary/summarise.ts';
import type { FormVisit } from '../route.ts';

/** Of a list that is too long for a dropdown: the options that people chose most, as they would be typed. */
export async function mostChosen(
  { services, form, request }: FormVisit,
  question: Question | undefined,
): Promise<string[]> {
  if (!question?.listed.length || fewListed(question)) return [];
  const options = { question: question.name, signal: request.signal };
  const { questions } = await summarise(services.store, form, { outcome: 'all' }, options);
  const values = questions
    .flatMap((each) => (each.kind === 'choices' ? each.bars : []))
    .flatMap(({ value }) => value ?? []);
  return [...new Set(values)].map((value) => listedSpelling(question, value));
}
