import type { LocalisedForm, NumberStyle } from '../engine/localised-form.ts';
import type { Fault } from '../engine/faults.ts';
import type { Page } from '../engine/form.ts';
import type { Input } from '../engine/input.ts';
import type { Answers, Outcome } from '../engine/submission.ts';
import type { Holder, Vacancies } from '../engine/vacancies.ts';
import type { Engine, Slot, Verdict } from '../engine/verdict.ts';
import type { PageForm } from '../fields/page-script.ts';
import type { OptionsReply } from '../fields/list/option-list.ts';

/** Of a page that an edit link or a resume link has opened. */
export interface BackData {
  kind: 'edit' | 'resume';
  secret: string;
  /** The revision, or the save, that it shows. */
  base?: string;
  /** The stored response's address in the API. */
  url?: string;
}

export type LaterResult = { success: true; url: string; expiresAt: string } | Failure;

/** The JSON that a page carries for its form. */
export interface PageData extends LocalisedForm {
  /** What the controls hold before anyone types. */
  opening: Input;
  action: string;
  /** On a page that answers a post: the form's own address. */
  address?: string;
  /** The server has already put the link's values in the controls. */
  hasLink?: true;
  /** The server has already shuffled the page by it. */
  seed?: string;
  /** The secret of the start that the server made the page with. */
  start?: string;
  /** The hidden fields by which a link names a person. Only a form that can end early has these. */
  personal?: string[];
  /** The tools' script. Absent where agents are off. */
  tools?: string;
  /** The site may bring a host of its own, so the tools load in any browser. */
  alwaysTools?: true;
  /** What was left when the server made the page, and the stored response that the page changes. */
  places?: Vacancies;
  held?: Holder;
  back?: BackData;
}

export interface Failure {
  success: false;
  error: string;
  errors?: Fault[];
}

/** The server's reply to answers that it has stored. */
export interface Stored {
  id: string;
  outcome?: Outcome;
  /** On the waiting list, from 1. */
  position?: number;
  edit?: string;
  editUrl?: string;
  /** After an edit. */
  revision?: string;
  ending?: { html?: string; redirect?: string; title?: string };
}

export type SubmitResult = { success: true; id: string } | Failure;

export interface SubmitOptions {
  /** Judged in place of the controls, which cannot hold every value that a tool may send. */
  input?: Input;
  /** Faults that the caller found itself. */
  faults?: Fault[];
  channel?: 'agent';
  signal?: AbortSignal;
}

/** These bubble from the form's element, so a site's own scripts can listen. */
export type FormEvent =
  `askwell:${'update' | 'fill' | 'step' | 'send' | 'sent' | 'restart' | 'hide' | 'return'}`;

/** Fields' outermost elements, by path. */
export type Boxes = Map<string, HTMLElement>;

/** A form in the page. The controls hold its answers, so a person and an agent always see the same. */
export interface LiveForm extends PageForm {
  data: PageData;
  engine: Engine;
  /** Aborts when the form leaves the page. */
  signal: AbortSignal;
  /** One idempotency key serves every try at one response, so a retry cannot store it twice. */
  key: string;
  /** Only a form that shuffles has one. It decides the order of the options. */
  seed?: string;
  /** Only a form with starts has this. `data.action` names the start, once there is one. */
  start?: {
    secret?: string;
    /** Waits for the start. Where the form cannot go on without one, it says so to the person and gives false. */
    ready(): Promise<boolean>;
    /** After this, starting again brings another start. */
    retire(): void;
  };
  /** The submission under way. A second `submit` joins it, whatever its own input. */
  pending?: Promise<SubmitResult>;
  /** Set once the server has stored the answers. */
  sent?: Stored & { answers: Answers };
  /** Set once an agent has filled in anything, so that the owner can tell, whoever presses Submit. */
  channel?: 'agent';
  /** The last tool call that changes the form. */
  toolQueue?: Promise<unknown>;
  /** Searches a question's list under the slot's earlier answers. `more` is added to the query. Only a form with `optionsFrom` has this. */
  lookUp?: (slot: Slot, text: string, more?: string) => Promise<Partial<OptionsReply> & { error?: string }>;
  /** Only a form with a `limit` or a `capacity` has these. */
  places?: {
    /** Absent until the server has told. */
    current?: Vacancies;
    refresh(): Promise<void>;
    /** For the chosen options that are full. */
    faults(verdict: Verdict): Fault[];
    /** Says which stored response the page changes, if any. */
    hold(response?: Holder): void;
  };
  /** Only a form that sends its answers at each page turn has these. */
  turns?: {
    /** Sends the answers that lead up to `step`, or as far as they lead. It never rejects, and may set `sent`. */
    send(verdict: Verdict, step?: number, channel?: 'agent'): Promise<void>;
    settled: () => Promise<void>;
  };
  /** Whether the server may take these answers although later ones are missing. Only a form that can end early has this. */
  mayStop?: (verdict: Verdict) => boolean;
  /** Only the page at an edit link has these. */
  edit?: {
    /** Shows the form again after a save, with what was saved. */
    reopen(): void;
    isReopening?: boolean;
    /** Loads the page afresh, without asking about unsaved changes. */
    leave(): void;
  };
  /** Asks whether another response holds the link's values, and says so. Only a form with a `unique` hidden field has this. */
  checkLink?: () => Promise<void>;
  /** Why the form cannot be sent from this link, which lacks a required value. */
  linkFault?: Fault;
  /** What a draft may keep of the input. Only a form with a signature has this. */
  forDraft?: (input: Input) => Input;
  /** Only a form with `resume` has this. */
  finishLater?: () => Promise<LaterResult>;
  /** Only a form that shows one question at a time has this. It gives each question of these pages a page. */
  toScreens?: (pages: Page[]) => Page[];
  /** Only a form with several steps has these. */
  steps?: {
    current: number;
    turnTo(step: number): void;
    /** Turns as Next does: with a place in the history, and the focus on the title. */
    go(step: number): void;
    /** What Next does once its page has no fault. It is `go`, unless a feature has more to do. */
    goOn: (step: number) => void;
    /** Puts the focus on the step that has been turned to. */
    arrive: () => void;
    /** Turns to the first step that has any of these faults, and gives that step's. */
    turnToFaults(faults: Fault[]): Fault[];
  };
  on(type: FormEvent | keyof HTMLElementEventMap, listener: (event: Event) => void): void;
  /** Listens for as long as the form is in the page. */
  onWindow<Key extends keyof WindowEventMap>(type: Key, listener: (event: WindowEventMap[Key]) => void): void;
  emit(type: FormEvent, detail?: unknown): void;
  judge(input: Input): Verdict;
  /** Follows an `input` event. */
  edited(control: Element): void;
  /** Makes the controls hold this input. `numbers` is for input that was typed in another language. */
  fill(input: Input, numbers?: NumberStyle): void;
  /** Fills from a draft, but leaves what the link, a default or the site's script gave. */
  restore(input: Input, numbers: NumberStyle): void;
  /** Starts a new response. Hidden fields stay, as they are the link's or the site's. */
  reset(): void;
  submit(options?: SubmitOptions): Promise<SubmitResult>;
}

/** The element around a form, once its script has started. */
export type FormElement = HTMLElement & { askwell?: LiveForm };

/** Behaviour that only some forms need. A page's script holds just the ones that its form uses. */
export type Feature = (live: LiveForm) => void;
