import type { Definition } from '../engine/form.ts';
import type { Input } from '../engine/input.ts';
import type { Answers, Channel, StoredSubmission } from '../engine/submission.ts';
import type { Refusal } from '../errors/refusal.ts';
import { localise, type FullLocalisedForm } from '../i18n/localise.ts';
import type { FoundKey } from '../store/form-keys.ts';
import type { FormId } from '../store/forms.ts';
import type { StoredStart } from '../store/starts/rows.ts';
import { asDrawn } from '../engine/drawn.ts';
import { ANSWER_TYPES } from '../fields/types.ts';

/** What a sender says about a submission, apart from its answers. */
export interface Declared {
  version?: string;
  locale?: string;
  channel?: Channel;
  /** The seed of the shuffle that they saw. */
  seed?: string;
  /** The secret of their start. It may be anything. */
  start?: string;
  idempotencyKey?: string;
}

/** One that the server made only to assign a submit has no secret. */
export type Start = StoredStart & { secret?: string };

/** A stored response that an edit link has opened. */
export interface OpenedResponse {
  secret: string;
  submission: StoredSubmission;
  live: Definition;
  formId: FormId;
}

/** A post whose form is known, and whose answers are not read yet. */
export interface Post {
  declared: Declared;
  /** The live definition, which decides who may post. */
  current: Definition;
  /** Where the store keeps what the post brings. */
  formId: FormId;
  /** The version that the sender saw, which decides what a valid answer is. */
  definition: Definition;
  /** In the order that the sender saw, and with the values that the server chose for them. */
  localised: FullLocalisedForm;
  /** Set by `readStart`. */
  start?: Start;
  /** The id of the invitation that this post would use up. */
  invite?: string;
  /** What that invitation's list gave to hidden fields, and whether it is marked as naming its response. */
  invitee?: Pick<FoundKey, 'listed' | 'isNamed'>;
  /** Set when the form is gone, or needs a key that the sender lacks. */
  barred?: Refusal;
  /** Set when the sender's version is past its grace. `definition` is then the live one, to show them. */
  outdated?: Refusal;
  /** For a retry, what its first try stored. The time of that decides `today()`. */
  firstTry?: StoredSubmission;
  /** Set when it changes a stored response. `base` is the revision that it began from, and `refusal` bars any change. */
  editing?: OpenedResponse & { base?: string; refusal?: Refusal };
  /** The secret of the saved answers that it goes on from. It may be anything. */
  resuming?: string;
  /** The answers behind the link that its page was opened by, where that page could not show them. */
  earlier?: Input;
  /** The ids of the files that have been kept from its body. */
  storedFiles: string[];
  /** The ids of all the uploads that its body named, those that were replaced or are not asked for too. */
  namedFiles?: string[];
  /** What tells its response from others with scripts off: the attempts of its page and of its browser. */
  attempts?: (string | undefined)[];
}

/** A script that names no locale means 1.234 as a decimal, even on a form whose language would read 1234. */
export function localiseAsDeclared(
  definition: Definition,
  { locale, seed }: Declared,
  assigned?: Answers,
): FullLocalisedForm {
  const localised = asDrawn(ANSWER_TYPES, localise(definition, locale), { seed, assigned });
  if (locale || localised.numbers.group !== '.') return localised;
  return { ...localised, numbers: { ...localised.numbers, group: '' } };
}
