/** What `askwell/client` takes and gives. */

export interface ClientOptions {
  /** The site's address, with its base if it has one. */
  url: string | URL;
  /** A public form's handle, an issued key or an invitation. */
  key: string;
  /** Further tries after a network failure, a time-out, 408, 429 or a 5xx. Default: 4. */
  retries?: number;
  /** For each try. Default: 30,000. */
  timeoutMs?: number;
  /** A `Retry-After` longer than this ends the tries. Default: 60,000. */
  maxWaitMs?: number;
  fetch?: typeof fetch;
}

export interface RequestOptions {
  locale?: string;
  signal?: AbortSignal;
}

export interface VersionOptions extends RequestOptions {
  /** The `version` from `form()`, so that the answers are judged by the definition that the person saw. */
  version?: string;
}

export interface StartOptions extends VersionOptions {
  /** An earlier start, to go on with it after a reload. */
  start?: string;
}

export interface SubmitOptions extends VersionOptions {
  channel?: 'page' | 'agent' | 'api';
  /** Made for you if absent. Pass the one from an error to try the same response again later. */
  idempotencyKey?: string;
  /** From `start()`: the response keeps what was assigned, and gets its duration. */
  start?: string;
  /** From `start()`, if you showed its `order`, which is then recorded. */
  seed?: string;
  /** From `save()`. Its link then stops working. */
  resume?: string;
}

export interface SaveOptions extends Omit<SubmitOptions, 'idempotencyKey' | 'resume'> {
  /** From an earlier `save()`, whose answers these replace. */
  resume?: string;
  /** The key of the page to go on from. */
  page?: string;
}

export interface ChangeOptions extends VersionOptions {
  /** From `read()`. The change is refused if the answers have changed since. */
  revision?: string;
}

export interface TurnOptions extends Omit<SubmitOptions, 'idempotencyKey'> {
  start: string;
  /** The key of the page that is turned to. Without it, as far as the answers pass. */
  page?: string;
}

export interface SearchOptions extends VersionOptions {
  /** Part of a label, or the start of a value. */
  query?: string;
  /** By column, the earlier answer that narrows the list; null for one that was not given. */
  match?: Record<string, string | number | boolean | string[] | null>;
  /** Default: 50. At most 500. */
  limit?: number;
  offset?: number;
}

export interface ListOption {
  value: string;
  label: string;
  /** Where two options have one label: text that tells this one apart. */
  text?: string;
}

export interface FoundOptions {
  /** The best first. */
  options: ListOption[];
  total: number;
  nextOffset?: number;
  /** Nothing holds the query, and the options are spelt nearly like it. */
  approximate?: true;
  /** The option that the query means, if it is sent as the answer. */
  exact?: ListOption;
  /** For the person, in their language. */
  notice: string;
}

export interface FieldError {
  /** Such as `email` or `guests[1].name`. */
  field: string;
  code: string;
  message: string;
  /** Where the options come from a file: those that are most like what was sent. */
  suggestions?: ListOption[];
  /** Why such a list does not offer it, as when it belongs to another earlier answer. */
  notice?: string;
}

export interface FieldDescription {
  key: string;
  type: string;
  label: string;
  hint?: string;
  required: boolean;
  when?: string;
  options?: { value: string; label: string; capacity?: number; image?: string }[];
  /** Its other options are found with `options()`. `equals` is an expression, most often an earlier key. */
  optionsFrom?: { match?: { column: string; equals: string }[] };
  fields?: FieldDescription[];
  [key: string]: unknown;
}

export interface Vacancy {
  /** These two count places. */
  capacity: number;
  left: number;
  /** The responses on the waiting list that ask for it. */
  waiting: number;
}

export interface Places {
  /** A new response gets no place. */
  full: boolean;
  /** What does not fit waits, and is not refused. */
  waitlist: boolean;
  /** Under the form's `limit`. */
  form?: Vacancy;
  /** `field` has no index, as in `guests.slot`. */
  options: (Vacancy & { field: string; value: string })[];
}

export interface FormDescription {
  id: string;
  name: string;
  kind: 'survey' | 'feedback';
  version: string;
  locale: string;
  locales: string[];
  fields: FieldDescription[];
  places?: Places;
  /** JSON Schema. */
  schema: Record<string, unknown>;
}

export interface FormStatus {
  open: boolean;
  /** The reason, in words. */
  closed?: string;
  places?: Places;
}

export interface Start<Assigned = Record<string, string>> {
  ok: true;
  start: string;
  /** What the server assigned. */
  answers: Assigned;
  seed?: string;
  /** By the key of each shuffled question or group, or `pages`: the order to show. */
  order?: Record<string, string[]>;
  /** The start that you passed has served a response already. */
  sent?: true;
}

/** Only `complete` has a place. */
export type Outcome = 'complete' | 'screened' | 'over_quota' | 'waiting' | 'cancelled';

export interface Receipt<Assigned = Record<string, string>> {
  ok: true;
  id: string;
  outcome: Outcome;
  /** On the waiting list, from 1. */
  position?: number;
  /** On an `editable` form: the secret that reads, changes and cancels this response. */
  edit?: string;
  /** The page that does the same. */
  editUrl?: string;
  assigned?: Partial<Assigned>;
  /** Answers that logic hid, which were not stored. */
  ignored?: string[];
}

export interface StoredResponse<Answers> {
  id: string;
  version: string;
  locale: string;
  submittedAt: string;
  updatedAt?: string;
  outcome: Outcome;
  position?: number;
  answers: Answers;
  revision: string;
  /** The keys of the answers that today's version no longer takes. */
  dropped: string[];
  canChange: boolean;
  canCancel: boolean;
}

export interface SavedLink {
  /** The secret. */
  resume: string;
  /** The form's page, with the saved answers. */
  url?: string;
  expiresAt: string;
}

export interface SavedAnswers<Answers> extends SavedLink {
  /** As they were sent, right or wrong. */
  answers: Partial<Answers>;
  version: string;
  locale: string;
  page?: string;
  start?: string;
  seed?: string;
}

/** Every call rejects with an `AskwellError`, or with its signal's reason. */
export interface Client<Answers, Assigned = Record<string, string>> {
  form(options?: RequestOptions): Promise<FormDescription>;
  /** Whether the form takes answers, and how many places are left. */
  status(options?: RequestOptions): Promise<FormStatus>;
  /** Searches the list of a question with `optionsFrom`. `field` is its key, or such as `guests.town`. */
  options(field: string, options?: SearchOptions): Promise<FoundOptions>;
  /** Begins a response, before its first question is shown. */
  start(options?: StartOptions): Promise<Start<Assigned>>;
  /** Sends the answers so far. Gives a receipt where the response ends there, and nothing where the person goes on. */
  turn(answers: Partial<Answers>, options: TurnOptions): Promise<Receipt<Assigned> | undefined>;
  /** Resolves only when the answers are stored. */
  submit(answers: Answers, options?: SubmitOptions): Promise<Receipt<Assigned>>;
  /** On a form with `resume`: keeps unfinished answers, for any device. */
  save(answers: Partial<Answers>, options?: SaveOptions): Promise<SavedLink>;
  restore(resume: string, options?: RequestOptions): Promise<SavedAnswers<Answers>>;
  /** These three take a receipt's `edit`. */
  read(edit: string, options?: RequestOptions): Promise<StoredResponse<Answers>>;
  /** Replaces all the answers. */
  change(
    edit: string,
    answers: Answers,
    options?: ChangeOptions,
  ): Promise<Receipt<Assigned> & Pick<StoredResponse<Answers>, 'answers' | 'revision' | 'dropped'>>;
  cancel(edit: string, options?: RequestOptions): Promise<Receipt<Assigned>>;
}
