import { display } from '../engine/display.ts';
import { flatten, type Field } from '../engine/form.ts';
import { judge, piped } from '../engine/judge.ts';
import { own, type Answer, type Submission } from '../engine/submission.ts';
import type { Scope } from '../engine/verdict.ts';
import { instanceName } from '../fields/repeat/answer.ts';
import { localise } from '../i18n/localise.ts';
import { SERVER_ENGINE } from '../fields/server-engine.ts';
import { handleIn, type FormId } from '../store/forms.ts';
import type { DeliveryServices } from './worker.ts';

/** A submission as people read it, in a mail or a chat. */
export interface Notice {
  /** It holds no answer. */
  title: string;
  entries: { label: string; text: string }[];
  /** To the submission in the Studio, where the server knows its own address. */
  link?: string;
}

function entriesOf(fields: Field[], scope: Scope, prefix = ''): Notice['entries'] {
  return flatten(fields).flatMap((field) => {
    const answer = own(scope.input, field.key) as Answer | undefined;
    if (answer === undefined) return [];
    const slot = scope.slots.get(scope.prefix + field.key)!;
    if (slot.instances) {
      return slot.instances.flatMap((instance, index) =>
        entriesOf(field.fields!, instance, `${prefix}${instanceName(slot, index)} – `),
      );
    }
    const label = prefix + (piped(field.label, scope) || field.key);
    return { label: label.replace(/\s+/g, ' '), text: display(field, answer, scope.localised) };
  });
}

/** With no submission, it is a test. Labels are those of the version that was answered, in its first language. */
export async function noticeFor(
  { store, settings, site }: DeliveryServices,
  form: FormId,
  submission?: Submission,
): Promise<Notice> {
  const handle = handleIn(form);
  if (!submission) {
    const entries = [{ label: 'Test', text: 'New submissions will arrive here.' }];
    return { title: `Test from Askwell: ${handle}`, entries };
  }
  const { id, version, answers, submittedAt } = submission;
  const definition = (await store.getVersion(form, version))!;
  const localised = localise(definition);
  const verdict = judge(SERVER_ENGINE, localised, answers, Date.parse(submittedAt));
  const path = ['w', definition.workspace, 'forms', handle, 'submissions', id].map(encodeURIComponent);
  return {
    title: `New submission: ${localised.form.name}`,
    entries: localised.form.pages.flatMap(({ fields }) => entriesOf(fields, verdict)),
    link: settings.publicUrl && `${settings.publicUrl}${site.base}/studio/${path.join('/')}`,
  };
}
