import { everyField, type Definition } from '../engine/form.ts';
import { judge } from '../engine/judge.ts';
import { recordNotShown } from '../engine/not-shown.ts';
import type { FileReference } from '../engine/submission.ts';
import { SERVER_ENGINE } from '../fields/server-engine.ts';
import { isFileField } from '../fields/file/accept.ts';
import { localise } from '../i18n/localise.ts';
import type { Services } from '../services/services.ts';
import type { FormId } from '../store/forms/id.ts';
import { createId } from '../store/id.ts';
import { writePastSubmissions, type PastSubmission } from '../store/submissions/write-past.ts';
import { uploadsIn } from '../intake/uploads/references.ts';
import { createAnswerer } from './answers.ts';
import { createCalendar } from './calendar.ts';
import { storeSampleFile } from './files.ts';
import { SAMPLE_PREFIX } from '../results/sample-mark.ts';
import { oneOf, seededRandom } from './random.ts';
import type { Sample } from './sampler.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';

/** A transaction this short does not keep a running server waiting. */
const ROWS_AT_ONCE = 1000;

/** Stores `count` samples, oldest first, and yields how many are stored so far. One `seed` gives the same answers. */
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
  if (!(await store.getVersion(formId, version))) await store.saveVersions([definition]);
  const files = new Map<string, FileReference>();
  for (const field of everyField(form.pages))
    if (isFileField(field)) files.set(field.key, await storeSampleFile(services, formId, field));
  const fileFor: Sample['fileFor'] = ({ key }) => files.get(key)!;

  const random = seededRandom(seed);
  const timeAt = createCalendar(definition, random);
  const answer = createAnswerer(definition, types);
  const byAgents = agents === 'off' || agents === 'read' ? 0 : 0.15;

  for (let done = 0; done < count;) {
    const samples: PastSubmission[] = [];
    for (; done < count && samples.length < ROWS_AT_ONCE; done++) {
      const now = timeAt((done + random()) / count);
      const answers = answer({ random, number: done + 1, mood: random() ** 0.4, fileFor }, now);
      const draw = random();
      samples.push({
        id: SAMPLE_PREFIX + createId(now),
        form: formId,
        version,
        submittedAt: new Date(now).toISOString(),
        channel: kind === 'feedback' || draw > 0.92 ? 'api' : draw < byAgents ? 'agent' : 'page',
        locale: random() < 0.5 ? locales[0]! : oneOf(random, locales),
        status: 'new',
        answers,
        notShown: recordNotShown(judge(SERVER_ENGINE, localised, answers, now)),
        uploads: uploadsIn(form, answers),
      });
    }
    await writePastSubmissions(store.db, formId, samples);
    yield done;
  }
}
