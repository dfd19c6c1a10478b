import { everyField, type Definition } from '../engine/form.ts';
import { recordNotShown } from '../engine/not-shown.ts';
import { hasStarts } from '../engine/outcome.ts';
import type { Answers, FileReference } from '../engine/submission.ts';
import { isFileField } from '../fields/file/accept.ts';
import { localise } from '../i18n/localise.ts';
import type { Services } from '../services/services.ts';
import type { FormId } from '../store/forms/id.ts';
import { createId } from '../store/id.ts';
import { writePastSubmissions, type PastSubmission } from '../store/submissions/write-past.ts';
import { uploadsIn } from '../intake/uploads/references.ts';
import { keepVersion, listVersionNames } from '../store/forms/versions.ts';
import { createAnswerer } from './answers.ts';
import { createCalendar } from './calendar.ts';
import { storeSampleFile } from './files.ts';
import { SAMPLE_PREFIX } from '../results/sample-mark.ts';
import { createResponder } from './outcomes.ts';
import { between, oneOf, seededRandom, type Random } from './random.ts';
import type { Sample } from './sampler.ts';
import { engineFor } from '../fields/server-engine.ts';
import { BUILT_IN_TYPES, type SiteTypes } from '../fields/custom/site-types.ts';
import { drawsOf } from '../engine/drawn.ts';
import { orderShown } from '../engine/order-shown.ts';

/** A transaction this short does not keep a running server waiting. */
const ROWS_AT_ONCE = 1000;

/** Some seconds for each answer, and far more for a few people. */
function secondsFor(answers: Answers, random: Random): number {
  return Math.round((5 + 6 * Object.keys(answers).length) * (0.6 + random() + 4 * random() ** 8));
}

/**
 * Stores `count` samples, oldest first, and yields how many are stored so far. One `seed` gives the same answers.
 * It stops short where the form has no place or no `unique` answer left.
 */
export async function* seedSamples(
  services: Pick<Services, 'store' | 'files'>,
  formId: FormId,
  definition: Definition,
  { count, seed, types }: { count: number; seed: string; types?: SiteTypes },
): AsyncGenerator<number> {
  const { store } = services;
  const { version, kind, locales, agents } = definition;
  const localised = localise(definition);
  const { form } = localised;
  // Making this version live would move people up, and mail them, by rules that no server has yet.
  if ((await listVersionNames(store.db, formId)).length > 0) await keepVersion(store.db, formId, definition);
  else await store.saveVersions([definition]);
  const files = new Map<string, FileReference>();
  for (const field of everyField(form.pages))
    if (isFileField(field)) files.set(field.key, await storeSampleFile(services, formId, field));
  const fileFor: Sample['fileFor'] = ({ key }) => files.get(key)!;

  const random = seededRandom(seed);
  const timeAt = createCalendar(definition, random);
  const answer = createAnswerer(definition, types);
  const engine = engineFor(types ?? BUILT_IN_TYPES);
  const isTimed = hasStarts(form);
  const byAgents = agents === 'off' || agents === 'read' ? 0 : 0.15;

  for (let done = 0; done < count;) {
    const samples: PastSubmission[] = [];
    const goal = Math.min(count, done + ROWS_AT_ONCE);
    const respond = await createResponder(store.db, formId, { engine, localised }, random, (number, now) =>
      answer({ random, number, mood: random() ** 0.4, fileFor }, now),
    );
    for (; done < goal; done++) {
      const now = timeAt((done + random()) / count);
      const drawn = drawsOf(form).shufflesParts
        ? `${between(random, 0, 2 ** 32 - 1).toString(16)}-`
        : undefined;
      const verdict = await respond(done + 1, now, drawn);
      if (!verdict) break;
      const { answers, outcome, fullQuota } = verdict;
      const draw = random();
      const channel = kind === 'feedback' || draw > 0.92 ? 'api' : draw < byAgents ? 'agent' : 'page';
      samples.push({
        id: SAMPLE_PREFIX + createId(now),
        form: formId,
        version,
        submittedAt: new Date(now).toISOString(),
        channel,
        locale: random() < 0.5 ? locales[0]! : oneOf(random, locales),
        status: 'new',
        answers,
        outcome,
        fullQuota,
        duration: isTimed && channel !== 'api' ? secondsFor(answers, random) : undefined,
        notShown: recordNotShown(verdict),
        seed: drawn,
        order: drawn === undefined ? undefined : orderShown(engine.types, verdict.localised, drawn, verdict),
        uploads: uploadsIn(form, answers),
      });
    }
    if (samples.length > 0) await writePastSubmissions(store.db, formId, samples);
    yield done;
    if (done < goal) return;
  }
}
