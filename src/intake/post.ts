import type { Definition } from '../engine/form.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import type { Refusal } from '../errors/refusal.ts';
import type { FormId } from '../store/forms.ts';
import type { Encoding } from '../http/body/answers.ts';
import type { ReadRequest } from '../http/body/bytes.ts';
import type { Declared } from '../http/api/declared.ts';
import type { LastPost } from './last-post.ts';
import type { RenderLimit } from '../http/plain-post/render-limit.ts';

/** A post whose form is known, and whose body is not read yet. */
export interface Post {
  request: ReadRequest;
  encoding: Encoding | undefined;
  declared: Declared;
  /** Today's definition, which decides who may post. */
  current: Definition;
  /** Where the store keeps what the post brings. */
  formId: FormId;
  /** The version that the sender saw, which decides what a valid answer is. */
  definition: Definition;
  localised: FullLocalisedForm;
  /** The id of the invitation that this post would use up. */
  invite?: string;
  /** Set when the form is gone, or needs a key that the sender lacks. */
  barred?: Refusal;
  /** For a retry, when its first try was stored, which decides `today()`. */
  firstTriedAt?: number;
  /** The ids of the files that have been kept from its body. */
  storedFiles: string[];
  lastPost(): LastPost;
  /** Rejects unless this sender may post now. It counts once toward the rate limit, however often it is called. */
  admit(despiteBar?: boolean): Promise<unknown> | undefined;
  /** Absent when the rate limit is off. */
  renderLimit(): RenderLimit | undefined;
}
