/** A response in a list. On a form with places every row has the same columns, so that one can read down them. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { claimsOf, placeRulesOf, type Claim } from '../../engine/claims.ts';
import { fieldsOf, type Field } from '../../engine/form.ts';
import type { Submission } from '../../engine/submission.ts';
import { hasPlaces } from '../../engine/vacancies.ts';
import { traitsOf } from '../../fields/types.ts';
import { hitPair, hitReader } from '../find/hits.ts';
import { answerPair } from '../inbox/answers.ts';
import { labelOf, previewer, shorten, versionReader } from '../inbox/previews.ts';
import type { FormVisit } from '../route.ts';
import { count } from '../widgets.ts';
import { cappedQuestions, namesIn, type PoolNames } from './pools.ts';
import { answersTo, whoIn } from '../../results/who.ts';

const FEWEST_COLUMNS = 3;

/** Such as "Morning ×2, Afternoon". */
function chosenIn(question: string, claims: Claim[], names: PoolNames): string {
  const labels = claims.flatMap(({ kind, name, value }) =>
    kind === 'option' && name === question ? names.option(name, value) : [],
  );
  return [...Map.groupBy(labels, (label) => label)]
    .map(([label, { length }]) => (length > 1 ? `${label} ×${length}` : label))
    .join(', ');
}

function column([label, text]: [string, string]): Element {
  return answerPair(label, text ? h('dd', { dir: 'auto' }, text) : h('dd.muted', '–'));
}

/** An option has its live label, whichever version was answered, since that is where its places are. */
export function rowPreviewer(visit: FormVisit): (submission: Submission) => Promise<Element> {
  const { definition } = visit.form;
  const plainPreview = previewer(visit);
  if (!hasPlaces(definition)) return plainPreview;
  const rules = placeRulesOf(definition)!.claims;
  const [names, capped, hitsOf] = [namesIn(definition), cappedQuestions(definition), hitReader(visit)];
  const localisedOf = versionReader(visit);

  return async (submission) => {
    const { answers, version, submittedAt } = submission;
    const localised = await localisedOf(version);
    const { name, address } = whoIn(localised.form);
    const who = address ? [...name, address] : name;
    // A survey that only stops at a number of responses is no sign-up.
    if (who.length + capped.length === 0 && !rules.seats) return plainPreview(submission);

    const claims = claimsOf(rules, answers, Date.parse(submittedAt));
    const answered = (field: Field): [string, string] => [
      labelOf(field),
      answersTo([field], answers, localised),
    ];
    const columns = [
      ...who.map(answered),
      ...capped.map((each): [string, string] => [
        names.question(each),
        shorten(chosenIn(each, claims, names)),
      ]),
    ];
    const others = fieldsOf(localised.form).filter((field) => {
      const { answer, excerpt } = traitsOf(field);
      const isShown = who.includes(field) || capped.some((each) => each.split('.')[0] === field.key);
      return answer && excerpt !== 'untelling' && !field.when && !field.otherOf && !isShown;
    });
    columns.push(...others.slice(0, Math.max(0, FEWEST_COLUMNS - columns.length)).map(answered));

    return h(
      'dl.preview.sign-up',
      columns.map(column),
      rules.seats === undefined ? null : h('div.seats', h('dt', 'Places'), h('dd', count(claims[0]!.amount))),
      (await hitsOf(submission)).map(hitPair),
    );
  };
}
