import { display } from '../engine/display.ts';
import { flatten, type Field } from '../engine/form.ts';
import { piped } from '../engine/judge.ts';
import { recall } from '../engine/recall.ts';
import type { StoredSubmission } from '../engine/submission.ts';
import { isRepeatSlot, type Scope } from '../engine/verdict.ts';
import { instanceName } from '../fields/repeat/answer.ts';
import { localise } from '../i18n/localise.ts';
import { SERVER_ENGINE } from '../fields/server-engine.ts';
import { handleIn } from '../store/forms.ts';
import type { FormId } from '../store/forms/id.ts';
import type { DeliveryServices } from './services.ts';
import { PATHS } from '../config/urls.ts';

/** A submission as people read it, in a mail or a chat. */
export interface Notice {
  /** It holds no answer. */
  title: string;
  answers: { label: string; text: string }[];
  /** To the submission in the Studio, where the server knows its own address. */
  link?: string;
}

function answersOf(fields: Field[], scope: Scope, prefix = ''): Notice['answers'] {
  return flatten(fields).flatMap((field) => {
    const slot = scope.slots.get(scope.prefix + field.key)!;
    if (slot.value === undefined) return [];
    if (isRepeatSlot(slot)) {
      return slot.instances.flatMap((instance, index) =>
        answersOf(slot.field.fields, instance, `${prefix}${instanceName(slot, index)} – `),
      );
    }
    const label = prefix + (piped(field.label, scope) || field.key);
    return { label: label.replace(/\s+/g, ' '), text: display(slot, slot.value, scope.localised) };
  });
}

/** With no submission, it is a test. Labels are those of the version that was answered, in its first language. */
export async function noticeFor(
  { store, settings, site }: DeliveryServices,
  form: FormId,
  submission?: StoredSubmission,
): Promise<Notice> {
  const handle = handleIn(form);
  if (!submission) {
    const answers = [{ label: 'Test', text: 'New submissions will arrive here.' }];
    return { title: `Test from Askwell: ${handle}`, answers };
  }
  const { id, version } = submission;
  const definition = (await store.getVersion(form, version))!;
  const localised = localise(definition);
  const verdict = recall(SERVER_ENGINE, localised, submission);
  const path = ['w', definition.workspace, 'forms', handle, 'submissions', id].map(encodeURIComponent);
  return {
    title: `New submission: ${localised.form.name}`,
    answers: localised.form.pages.flatMap(({ fields }) => answersOf(fields, verdict)),
    link: settings.publicUrl && `${settings.publicUrl}${site.base}${PATHS.studio}/${path.join('/')}`,
  };
}
