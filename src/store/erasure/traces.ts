/** What other tables know of a submission's answers, once some of those are erased. */
import type { Answer, Answers } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import { forgetMail } from '../deliveries/mail.ts';
import { inviteIn } from '../form-keys.ts';
import { releaseUploads } from '../submissions/uploads.ts';
import { eraseLeftoversOf } from './saved.ts';

/** Follows the answers as they were and as they stay, to tell which texts have gone for good. */
export class Traces {
  readonly #lost = new Set<string>();
  readonly #kept = new Set<string>();
  readonly #wanted: Set<string>;

  /** Only these are followed, since a history may be of any length. */
  constructor(texts: (string | null | undefined)[]) {
    this.#wanted = new Set(texts.flatMap((text) => (text ? folded(text) : [])));
  }

  compare(before: Answers, after: Answers): void {
    this.#collect(before, this.#lost);
    this.#collect(after, this.#kept);
  }

  isGone(text: string | null): boolean {
    return !!text && this.#lost.has(folded(text)) && !this.#kept.has(folded(text));
  }

  #collect(answer: Answer, into: Set<string>): void {
    if (typeof answer === 'object') for (const each of Object.values(answer)) this.#collect(each, into);
    else if (typeof answer === 'string' && this.#wanted.has(folded(answer))) into.add(folded(answer));
  }
}

function folded(text: string): string {
  return text.trim().toLowerCase();
}

export interface Holders {
  traces: Traces;
  /** Removes what has gone, and the values that a list gave to these keys. Gives the ids of the files to remove. */
  clear(keys: string[]): Promise<string[]>;
}

/** The submission's files, the addresses that it was mailed to, and its invitation. Call it in a transaction. */
export async function holdersOf(db: Db, id: string, idempotencyKey: string | null): Promise<Holders> {
  const claims = await db
    .selectFrom('upload_claims')
    .select('upload_id')
    .where('submission_id', '=', id)
    .execute();
  const mails = await db
    .selectFrom('deliveries')
    .select('recipient')
    .distinct()
    .where('submission_id', '=', id)
    .execute();
  const invitation = await db
    .selectFrom('form_keys')
    .select(['id', 'label', 'email', 'listed'])
    .where('id', '=', inviteIn(idempotencyKey ?? '') ?? '')
    .executeTakeFirst();
  const files = claims.map((claim) => claim.upload_id);
  const addresses = mails.flatMap(({ recipient }) => recipient ?? []);
  const traces = new Traces([...files, ...addresses, invitation?.label, invitation?.email]);
  const isGone = (text: string | null): boolean => traces.isGone(text);

  async function clearInvitation(keys: string[]): Promise<void> {
    if (!invitation) return;
    const row = db.updateTable('form_keys').where('id', '=', invitation.id);
    if (invitation.listed) {
      const values = Object.entries(JSON.parse(invitation.listed) as Answers).filter(
        ([key]) => !keys.includes(key),
      );
      await row.set({ listed: JSON.stringify(Object.fromEntries(values)) }).execute();
    }
    if (!isGone(invitation.label) && !isGone(invitation.email)) return;
    await row.set({ label: '', email: null, is_named: 0 }).execute();
    await forgetMail(db, [invitation.id]);
  }

  return {
    traces,
    async clear(keys) {
      await clearInvitation(keys);
      for (const address of addresses.filter(isGone))
        await db
          .deleteFrom('deliveries')
          .where('submission_id', '=', id)
          .where('recipient', '=', address)
          .execute();
      const spare = await eraseLeftoversOf(db, [id]);
      return [...spare, ...(await releaseUploads(db, [id], files.filter(isGone)))];
    },
  };
}
