/** Keeps the builder's text and the saved draft in step. It has no timers: `schedule.ts` says when to sync. */
import { Failure, type Post } from './line.ts';
import { clashesOf, compare, merge, merged, settled, type Merge, type Side } from './merge.ts';
import { naming, type SavedState, type SyncReply, type SyncRequest } from './protocol.ts';
import type { Shelf, Unsaved } from './shelf.ts';

/** The builder's document, as the saver needs it. */
export interface Desk {
  text(): string;
  /** A step that Undo takes back. */
  replace(text: string): void;
  /** Someone else's change, which Undo must leave in place. */
  takeIn(text: string): void;
  /** Whether it has no syntax error. */
  isReadable(text: string): boolean;
}

export interface Saved extends SavedState {
  text: string;
}

/** Changes that could not be joined. Nothing is saved until the person chooses. */
export interface Conflict {
  theirs: Saved;
  mine: string;
  parts: Merge;
}

export type News =
  | { kind: 'restored' }
  /** Another's save was taken as it is, or merged with what was unsaved, or it altered lines that were written here. */
  | { kind: 'taken' | 'merged' | 'altered'; earlier: Saved; theirs: Saved; before: string; after: string };

/** Another's save to the draft that touched nothing of this person's. */
export function isQuiet(news: News): boolean {
  return news.kind === 'taken' && !!news.theirs.draft;
}

const REMEMBERED_POSTS = 3;

export class Saver {
  /** The saved text that the builder's began from. */
  saved: Saved;
  failure?: Failure;
  conflict?: Conflict;
  news?: News;
  /** Someone has discarded the draft, and the form has no other text. */
  isGone = false;
  /** The browser holds whatever is unsaved. */
  isShelved = true;
  onChange = (): void => undefined;

  readonly #desk: Desk;
  readonly #post: Post;
  readonly #shelf: Shelf;
  /** Texts that were posted and may have arrived, though no reply said so. */
  #sent: string[] = [];
  /** A text that the server will not take is not sent again. */
  #refused?: string;
  /** The next save is wanted even for the same text. */
  #forced?: Pick<SyncRequest, 'merged'>;
  /** The text as it would be without the changes that were made here. */
  #theirsAlone: string;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(saved: Saved, desk: Desk, post: Post, shelf: Shelf) {
    this.saved = saved;
    this.#theirsAlone = saved.text;
    this.#desk = desk;
    this.#post = post;
    this.#shelf = shelf;
  }

  get isUnsaved(): boolean {
    return this.#desk.text() !== this.saved.text || this.#sent.length > 0 || !!this.#forced;
  }

  /** There is something to save, and nothing is known to stand in the way. */
  get isDue(): boolean {
    return this.isUnsaved && !this.failure && !this.conflict && !this.isGone;
  }

  /** Settles when the requests so far have ended. */
  get idle(): Promise<unknown> {
    return this.#queue;
  }

  /** Saves what is unsaved, and takes in what others have saved. */
  sync(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#exchange();
      // A merge, or a line that has come back, leaves something to save.
      if (this.isDue) await this.#exchange();
    });
  }

  /** Says whether the server now has the builder's text. */
  async flush(): Promise<boolean> {
    do await this.sync();
    while (this.isDue);
    return !this.isUnsaved && !this.isGone;
  }

  /** For a page that is going, and cannot wait its turn. */
  saveAtOnce(): void {
    if (this.isDue) void this.#exchange().then(() => this.#settle());
    this.shelve();
  }

  shelve(): void {
    const unsaved = { saved: this.saved, text: this.#desk.text(), sent: this.#sent };
    if (!this.isUnsaved) this.#shelf.clear();
    this.isShelved = !this.isUnsaved || this.#shelf.put(unsaved);
  }

  /** Brings back what earlier visits could not save, one at a time. */
  restore(): void {
    for (let left: Unsaved | undefined; !this.isUnsaved && (left = this.#shelf.takeEarlier());) {
      const theirs = this.saved;
      if (left.text === theirs.text) continue;
      this.saved = { ...theirs, ...left.saved };
      this.#sent = left.sent;
      this.#desk.replace(left.text);
      this.#reconcile(theirs);
      this.news = this.#desk.text() === theirs.text || this.conflict ? undefined : { kind: 'restored' };
      this.shelve();
    }
  }

  /** Brings the conflict up to date with what has been typed since it arose. */
  reconsider(): void {
    if (this.conflict) this.#reconcile(this.conflict.theirs);
    this.onChange();
  }

  /** `sides` has a choice for each clash of the conflict. */
  resolve(sides: Side[]): void {
    const { theirs, mine, parts } = this.conflict!;
    if (mine !== this.#desk.text()) {
      this.reconsider();
      return;
    }
    this.conflict = undefined;
    this.saved = theirs;
    this.#choose(parts, sides);
  }

  /** How my text and another stand to the one that both began from. */
  join(base: string | undefined, theirs: string): Merge {
    const mine = this.#desk.text();
    if (base === undefined) return compare(mine, theirs);
    const parts = merge(base, mine, theirs);
    const readable = (text: string): boolean => this.#desk.isReadable(text);
    // Changes to different lines can still break the text between them, as when both add the same key.
    const isBroken = clashesOf(parts).length === 0 && !readable(settled(parts));
    return isBroken && readable(mine) && readable(theirs) ? compare(mine, theirs) : parts;
  }

  /** The draft now takes account of the live text with this revision. */
  acceptLive(revision: string, parts?: Merge, sides: Side[] = []): void {
    this.#forced = { merged: revision };
    if (parts) this.#choose(parts, sides);
    this.onChange();
  }

  /** After `isGone`. */
  saveAnew(): void {
    this.isGone = false;
    this.#forced = {};
    this.onChange();
  }

  /** Gives false, and discards nothing, if someone has saved since. Rejects with a `Failure`. */
  discard(): Promise<boolean> {
    return this.#inTurn(async () => {
      const reply = await this.#post<SyncReply>('sync', { revision: this.saved.revision, discard: true });
      const now = { ...reply, text: reply.text! };
      if (reply.isStale) {
        this.#reconcile(now);
        return false;
      }
      [this.#sent, this.#forced, this.news, this.conflict] = [[], undefined, undefined, undefined];
      this.saved = now.revision ? now : { ...now, text: this.#desk.text() };
      this.#desk.replace(this.saved.text);
      return true;
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#queue.then(work).finally(() => this.#settle());
    this.#queue = done.catch(() => undefined);
    return done;
  }

  #settle(): void {
    this.restore();
    this.shelve();
    this.onChange();
  }

  /** Undo then gives the sides that were not chosen, so neither is lost. */
  #choose(parts: Merge, sides: Side[]): void {
    const others = sides.map((side): Side => (side === 'mine' ? 'theirs' : 'mine'));
    this.#desk.takeIn(settled(parts, others));
    this.#desk.replace(settled(parts, sides));
    this.onChange();
  }

  async #exchange(): Promise<void> {
    const text = this.#desk.text();
    if (this.#refused !== undefined && this.#refused !== text) this.failure = this.#refused = undefined;
    // After a failure, a small question goes first. Its answer also says what became of the last save.
    const isSaving = this.isDue;
    const [from, forced] = [this.saved, this.#forced];
    const known = this.conflict?.theirs ?? from;
    if (isSaving) {
      this.#sent = [...this.#sent.filter((each) => each !== text), text].slice(-REMEMBERED_POSTS);
      this.shelve();
    }
    let reply: SyncReply;
    try {
      const request = isSaving ? { ...naming(from, text), ...forced } : { revision: known.revision };
      reply = await this.#post<SyncReply>('sync', request);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.failure = error;
      this.#refused = isSaving && [400, 409, 413].includes(error.status) ? text : undefined;
      return;
    }
    if (this.#refused === undefined) this.failure = undefined;
    // A choice, or another exchange, has moved on meanwhile.
    if (this.saved !== from) return;
    if (reply.isStale || this.conflict) this.#reconcile({ ...reply, text: reply.text ?? known.text });
    else this.saved = { ...reply, text: isSaving ? text : from.text };
    if (!isSaving || reply.isStale) return;
    this.#sent = [];
    if (this.#forced === forced) this.#forced = undefined;
  }

  #reconcile(theirs: Saved): void {
    const [earlier, mine, known] = [this.saved, this.#desk.text(), this.conflict];
    if (known?.mine === mine && known.theirs.revision === theirs.revision) return;
    const isOwn = theirs.text === mine || this.#sent.includes(theirs.text);
    this.#sent = [];
    this.conflict = undefined;
    this.isGone = theirs.revision === '';
    if (this.isGone || isOwn || theirs.text === earlier.text) {
      this.saved = this.isGone ? { ...theirs, text: earlier.text } : theirs;
      return;
    }
    const isUntouched = mine === earlier.text;
    const parts = isUntouched ? [[theirs.text]] : this.join(earlier.text, theirs.text);
    if (clashesOf(parts).length > 0) {
      this.conflict = { theirs, mine, parts };
      return;
    }
    const after = settled(parts);
    this.saved = theirs;
    const earlierAlone = this.#theirsAlone;
    const alone = merged(mine, earlierAlone, after);
    this.#theirsAlone = alone ?? after;
    const undoesMine = alone === undefined || (alone === after && mine !== earlierAlone);
    const kind = isUntouched ? (undoesMine ? 'altered' : 'taken') : 'merged';
    const news: News = { kind, earlier, theirs, before: mine, after };
    // What the person has yet to dismiss is not pushed out by something less.
    if (!this.news || isQuiet(this.news) || !isQuiet(news)) this.news = news;
    this.#desk.takeIn(after);
  }
}
