import type { Edition } from '../engine/edition.ts';
import type { Fault } from '../engine/faults.ts';
import type { Input } from '../engine/input.ts';
import type { Engine } from '../engine/judge.ts';
import type { Answers } from '../engine/submission.ts';

/** The JSON that a page carries for its form. */
export interface PageData extends Edition {
  action: string;
  /** The tools' script. Absent where agents are off. */
  tools?: string;
}

export interface Success {
  success: true;
  id: string;
}

export interface Failure {
  success: false;
  error: string;
  errors?: Fault[];
}

export type Outcome = Success | Failure;

export interface SubmitOptions {
  /** Judged in place of the controls, which cannot hold every value that a tool may send. */
  input?: Input;
  /** Faults that the caller found itself. */
  faults?: Fault[];
  channel?: 'agent';
  signal?: AbortSignal;
}

/** A form in the page. The controls are its only state, so a person and an agent always see the same. */
export interface LiveForm {
  root: HTMLElement;
  data: PageData;
  engine: Engine;
  /** Aborts when the form leaves the page. */
  signal: AbortSignal;
  /** The submission under way. A second `submit` joins it, whatever its own input. */
  pending?: Promise<Outcome>;
  /** Set once the server has stored the answers. */
  sent?: { id: string; answers: Answers };
  read(): Input;
  /** Sets every control of one name. */
  write(name: string, values: string[]): void;
  submit(options?: SubmitOptions): Promise<Outcome>;
}
