import { display } from '../engine/display.ts';
import { flatten, type Field } from '../engine/form.ts';
import { piped } from '../engine/judge.ts';
import { recall } from '../engine/recall.ts';
import { own } from '../engine/submission.ts';
import { isRepeatSlot, type Scope } from '../engine/verdict.ts';
import { instanceName } from '../fields/repeat/answer.ts';
import { localise } from '../i18n/localise.ts';
import { SERVER_ENGINE } from '../fields/server-engine.ts';
import { handleIn } from '../store/forms.ts';
import type { Delivery } from '../store/deliveries/tables.ts';
import { isMailAddress } from './address.ts';
import { conditionReader } from './condition.ts';
import type { Revision } from './revision.ts';
import type { DeliveryServices } from './services.ts';
import { PATHS } from '../config/urls.ts';

/** A submission as people read it, in a mail or a chat. */
export interface Notice {
  /** It holds no answer. */
  title: string;
  answers: { label: string; text: string }[];
  /** To the submission in the Studio, where the server knows its own address. */
  link?: string;
  replyTo?: string;
}

const UNFIT = {
  label: 'Why you got this',
  text: 'The form has changed, and this destination’s condition no longer fits it. It gets every submission until an owner mends that on the Delivery tab.',
};

function whatHappened({ event }: Delivery, { submission, change }: Revision): string {
  if (submission.outcome === 'cancelled')
    return change?.by ? 'Cancelled in the Studio' : 'Cancelled submission';
  if (submission.outcome === 'screened') return 'Screened out after a change';
  if (submission.outcome === 'over_quota') return 'Restored from spam, and over quota';
  if (event === 'restored') return 'Restored from spam to the waiting list';
  if (event === 'moved_up') return 'Moved up from the waiting list';
  if (event === 'admitted') return 'Admitted in the Studio';
  if (submission.outcome === 'waiting')
    return event ? 'Changed on the waiting list' : 'New on the waiting list';
  return event ? 'Changed submission' : 'New submission';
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
  delivery: Delivery,
  revision?: Revision,
  condition: string | null = null,
): Promise<Notice> {
  const { form } = delivery;
  const handle = handleIn(form);
  if (!revision) {
    const which = condition === null ? '' : `, if they meet the condition ${condition}`;
    const answers = [{ label: 'Test', text: `New submissions will arrive here${which}.` }];
    return { title: `Test from Askwell: ${handle}`, answers };
  }
  const { submission } = revision;
  const { id, version } = submission;
  const definition = (await store.getVersion(form, version))!;
  const localised = localise(definition);
  const verdict = recall(SERVER_ENGINE, localised, submission);
  const path = ['w', definition.workspace, 'forms', handle, 'submissions', id].map(encodeURIComponent);
  const replyTo = definition.replyTo && own(submission.answers, definition.replyTo);
  const isUnfit = condition !== null && !(await (await conditionReader(store.db, form, condition))(version));
  return {
    replyTo: isMailAddress(replyTo) ? replyTo : undefined,
    title: `${whatHappened(delivery, revision)}: ${localised.form.name}`,
    answers: [
      ...(isUnfit ? [UNFIT] : []),
      ...localised.form.pages.flatMap(({ fields }) => answersOf(fields, verdict)),
    ],
    link: settings.publicUrl && `${settings.publicUrl}${site.base}${PATHS.studio}/${path.join('/')}`,
  };
}
