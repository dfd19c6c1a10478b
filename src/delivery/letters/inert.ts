/** Mail programs make links of whatever looks like an address. Anyone can type one, and have it mailed in the site's name. */
import { display } from '../../engine/display.ts';
import { pipe, PIPE } from '../../engine/pipe.ts';
import { findSlot, type Scope, type Slot } from '../../engine/verdict.ts';

/** In characters. */
const LONGEST_ANSWER = 200;
const MOST_TYPED = 1000;

/** Stands where a typed answer was piped. No answer holds one, and Markdown replaces an author's. */
const MARK = '\0';

/** Controls, and what can hide or turn text round. The joiners stay, because some scripts are spelt with them. */
const UNSEEN = /(?!\p{Join_Control})[\p{Cc}\p{Cf}]/gu;

/** Brackets round whatever a scheme, a domain, an IP address or a network path hangs on. */
export function inert(text: string): string {
  return text
    .replace(/(?<=[a-z][a-z\d+.-]{0,30}):(?=[^\s\d])|(?<=tel|sms|callto):(?=\d)/gi, '[:]')
    .replace(/[.．｡](?=\p{Join_Control}*\p{L}[\p{L}\p{M}\d\p{Join_Control}-])|(?<=www)\./giu, '[$&]')
    .replace(/(?<=[a-z\d])。(?=[a-z]{2})/gi, '[。]')
    .replace(/\d{1,3}(\.\d{1,3}){3}/g, (address) => address.replaceAll('.', '[.]'))
    .replace(/(?<=\S)@(?=\S)/g, '[@]')
    .replace(/\\(?=\\)/g, '[\\]');
}

/** Any other answer is shown in the author's words. */
function isTyped({ field }: Slot): boolean {
  return !(field.options ?? field.columns) || !!field.other;
}

export interface Quoter {
  answer(slot: Slot): string;
  /** An author's text, with its pipes filled. */
  piped(text: string, scope: Scope): string;
}

/** For one mail, since it keeps count of the typed text that the mail has. */
export function createQuoter(): Quoter {
  let room = MOST_TYPED;

  function shortened(typed: string): string {
    const line = typed
      .slice(0, 8 * LONGEST_ANSWER)
      .replace(/\s+/g, ' ')
      .replace(UNSEEN, '');
    const characters = Array.from(line.toWellFormed());
    const kept = characters.slice(0, Math.min(LONGEST_ANSWER, room));
    room -= kept.length;
    return kept.join('') + (kept.length < characters.length ? '…' : '');
  }

  return {
    answer(slot) {
      const text = display(slot, slot.value!, slot.scope.localised);
      return slot.field.options || slot.field.columns ? text : inert(shortened(text));
    },
    piped(text, scope) {
      const marked = text.replace(PIPE, (whole, key: string) => {
        const slot = findSlot(scope, key);
        const answer = pipe(whole, scope);
        return slot && isTyped(slot) ? MARK + shortened(answer).replaceAll(' ', `${MARK} ${MARK}`) : answer;
      });
      // By whole words, since an answer can make an address together with what stands beside it.
      return marked.replace(/\S+/g, (word) =>
        word.includes(MARK) ? inert(word.replaceAll(MARK, '')) : word,
      );
    },
  };
}
