/** What the builder and the server say to each other about a draft. */

/** Replaces a stretch of a text. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Names a text: the saved one, that one with a change, or a whole new one. */
export interface TextRequest {
  /** Of the saved text that the builder knows. Empty where there is none. */
  revision: string;
  change?: Splice;
  text?: string;
}

/** Without a change or a text, it only asks what is saved. */
export interface SyncRequest extends TextRequest {
  /** The revision of the live text, once the draft takes account of it. */
  merged?: string;
  discard?: boolean;
}

export interface SavedState {
  /** Empty where the form has neither a draft nor a live text. */
  revision: string;
  file: string;
  /** The revision of the live text, or of the file under `astro dev`. */
  live: string;
  draft?: { savedBy: string; viaAgent: boolean };
  /** The live text has changed since the draft was begun. */
  hasDiverged: boolean;
}

export interface SyncReply extends SavedState {
  /** The saved text is not the one that the request named, so nothing was done. */
  isStale?: boolean;
  /** Sent only where the builder does not have it. */
  text?: string;
}

export interface LiveReply {
  revision: string;
  text: string;
  /** The live text that the draft began from, where that is known. */
  base?: string;
}

export interface UploadReply {
  /** What the text calls the file. */
  name: string;
}

export interface Column {
  heading: string;
  /** Its first cell. */
  example?: string;
  /** How many different cells its first rows have. */
  variety: number;
}

export interface ColumnsReply {
  columns: Column[];
  rows: number;
  /** Why the list cannot be read. It goes on from the file's name. */
  fault?: string;
}

export type Action = 'sync' | 'live' | 'check' | 'ending' | 'options' | 'columns';

/** What the builder's page starts with. */
export interface DraftData {
  saved: SavedState;
  person: { id: string; name: string };
  workspace: string;
  /** Under `astro dev`, the live text is the content file. */
  isDev: boolean;
  urls: Record<Action | 'frame' | 'files' | 'download' | 'publish' | 'signIn' | 'forms', string>;
}

export function spliceBetween(before: string, after: string): Splice {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let [end, last] = [before.length, after.length];
  while (end > start && last > start && before.charCodeAt(end - 1) === after.charCodeAt(last - 1)) {
    end--;
    last--;
  }
  return { start, end, text: after.slice(start, last) };
}

export function spliced(before: string, { start, end, text }: Splice): string {
  return before.slice(0, start) + text + before.slice(end);
}

/** The shortest way to name `text`, so that a keystroke in a large form is a small post. */
export function naming(saved: { revision: string; text: string }, text: string): TextRequest {
  const { revision } = saved;
  return revision ? { revision, change: spliceBetween(saved.text, text) } : { revision, text };
}
