import type { Insertable } from 'kysely';
import { everyField, type Definition } from '../engine/form.ts';
import type { FileReference } from '../engine/submission.ts';
import { localise } from '../i18n/localise.ts';
import type { Services } from '../services/services.ts';
import { changeCount } from '../store/counts.ts';
import type { FormId } from '../store/forms.ts';
import { createId } from '../store/id.ts';
import type { Store } from '../store/store.ts';
import type { Tables } from '../store/tables.ts';
import { uploadsIn } from '../intake/uploads/references.ts';
import { createAnswerer } from './answers.ts';
import { createCalendar } from './calendar.ts';
import { storeSampleFile } from './files.ts';
import { SAMPLE_PREFIX } from '../results/sample-mark.ts';
import { oneOf, seededRandom } from './random.ts';
import type { Sample } from './values.ts';

type Row = Insertable<Tables['submissions']>;
type Claim = Tables['upload_claims'];

/** A transaction this short does not keep a running server waiting. */
const ROWS_AT_ONCE = 1000;

function write({ db }: Store, form: FormId, rows: Row[], claims: Claim[]): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await transaction.insertInto('submissions').values(rows).execute();
    await changeCount(transaction, form, 'new', rows.length);
    for (const [upload, ofUpload] of Map.groupBy(claims, (claim) => claim.upload_id)) {
      await transaction.insertInto('upload_claims').values(ofUpload).execute();
      await transaction
        .updateTable('uploads')
        .set({ submission_id: ofUpload[0]!.submission_id })
        .where('id', '=', upload)
        .where('submission_id', 'is', null)
        .execute();
    }
  });
}

/** Stores `count` samples, oldest first, and yields how many are stored so far. One `seed` gives the same answers. */
export async function* seedSamples(
  services: Pick<Services, 'store' | 'files'>,
  formId: FormId,
  definition: Definition,
  { count, seed }: { count: number; seed: string },
): AsyncGenerator<number> {
  const { store } = services;
  const { version, kind, locales, agents } = definition;
  const { form } = localise(definition);
  if (!(await store.getVersion(formId, version))) await store.saveVersions([definition]);
  const files = new Map<string, FileReference>();
  for (const field of everyField(form.pages))
    if (field.type === 'file') files.set(field.key, await storeSampleFile(services, formId, field));
  const fileFor: Sample['fileFor'] = ({ key }) => files.get(key)!;

  const random = seededRandom(seed);
  const timeAt = createCalendar(definition, random);
  const answer = createAnswerer(definition);
  const byAgents = agents === 'off' || agents === 'read' ? 0 : 0.15;

  for (let done = 0; done < count;) {
    const rows: Row[] = [];
    const claims: Claim[] = [];
    for (; done < count && rows.length < ROWS_AT_ONCE; done++) {
      const now = timeAt((done + random()) / count);
      const answers = answer({ random, number: done + 1, mood: random() ** 0.4, fileFor }, now);
      const id = SAMPLE_PREFIX + createId(now);
      const draw = random();
      rows.push({
        id,
        form: formId,
        version,
        submitted_at: new Date(now).toISOString(),
        channel: kind === 'feedback' || draw > 0.92 ? 'api' : draw < byAgents ? 'agent' : 'page',
        locale: random() < 0.5 ? locales[0]! : oneOf(random, locales),
        status: 'new',
        answers: JSON.stringify(answers),
      });
      for (const upload of new Set(uploadsIn(form, answers)))
        claims.push({ upload_id: upload, submission_id: id });
    }
    await write(store, formId, rows, claims);
    yield done;
  }
}
