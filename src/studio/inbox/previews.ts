import type { Element } from 'hast';
import { h } from 'hastscript';
import { display } from '../../engine/display.ts';
import { fieldsOf, type Field } from '../../engine/form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { own, type Answers } from '../../engine/submission.ts';
import { traitsOf } from '../../fields/types.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import type { Explained } from '../../results/search/explain.ts';
import type { Hit } from '../../results/search/search.ts';
import { shorten } from '../../results/shorten.ts';
import type { AnswerState } from '../../store/submissions/timeline.ts';
import { hitPair, hitReader } from '../find/hits.ts';
import type { FormVisit } from '../route.ts';
import { answerPair } from './answers.ts';

export { shorten };

interface Excerpt {
  field: Field;
  text: string;
}

const EXCERPTS = 3;

/** The version that the person saw, in the form's first language. */
export async function localisedVersion(
  { services, form }: FormVisit,
  version: string,
): Promise<FullLocalisedForm> {
  const { definition, id } = form;
  const earlier = version === definition.version ? undefined : await services.store.getVersion(id, version);
  return localise(earlier ?? definition);
}

export function labelOf({ label, key }: Field): string {
  return (label || key).replace(PIPE, '…');
}

export function excerptsOf(answers: Answers, localised: FullLocalisedForm): Excerpt[] {
  return fieldsOf(localised.form).flatMap((field): Excerpt[] => {
    const answer = own(answers, field.key);
    if (answer === undefined) return [];
    const text = display({ field, type: traitsOf(field).answer }, answer, localised);
    return [{ field, text: text.replaceAll('\n', ' · ') }];
  });
}

/** What a search found comes first, and is not shown twice. */
function preview({ answers }: AnswerState, localised: FullLocalisedForm, hits: Hit[]): Element {
  const all = excerptsOf(answers, localised).filter(
    ({ field }) => !hits.some(({ path }) => path[0] === field.key),
  );
  const rank = ({ field }: Excerpt): number => {
    const { excerpt } = traitsOf(field);
    if (excerpt === 'untelling') return 4;
    if (field === all[0]!.field) return 1;
    return excerpt === 'telling' ? 2 : 3;
  };
  const best = all.toSorted((a, b) => rank(a) - rank(b)).slice(0, Math.max(1, EXCERPTS - hits.length));
  if (best.length + hits.length === 0) return h('p.muted.preview', 'No answers');
  const inFormOrder = all.filter((excerpt) => best.includes(excerpt));
  const pairs = inFormOrder.map(({ field, text }) =>
    answerPair(labelOf(field), h('dd', { dir: 'auto' }, shorten(text))),
  );
  return h('dl.preview', hits.map(hitPair), pairs);
}

/** `localisedVersion`, reading each version once. */
export function versionReader(visit: FormVisit): (version: string) => Promise<FullLocalisedForm> {
  const byVersion = new Map<string, Promise<FullLocalisedForm>>();
  return (version) => {
    if (!byVersion.has(version)) byVersion.set(version, localisedVersion(visit, version));
    return byVersion.get(version)!;
  };
}

/** Gives a few answers of a submission. */
export function previewer(visit: FormVisit): (submission: Explained) => Promise<Element> {
  const [localisedOf, hitsOf] = [versionReader(visit), hitReader(visit)];
  return async (submission) =>
    preview(submission, await localisedOf(submission.version), await hitsOf(submission));
}
