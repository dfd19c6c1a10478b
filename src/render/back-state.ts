import type { ElementContent } from 'hast';
import { BASE_PARAMETER, EDIT_PARAMETER, RESUME_PARAMETER } from '../engine/back-links.ts';
import type { Field } from '../engine/form.ts';
import type { Input } from '../engine/input.ts';
import type { Submission } from '../engine/submission.ts';

/** Answers to list, with the fields of the version that they were given to. */
export interface Listed {
  input: Input;
  fields: Field[];
}

export interface EditState {
  kind: 'edit';
  secret: string;
  /** The revision of the stored answers that the form began from. */
  base?: string;
  submission: Pick<Submission, 'id' | 'outcome' | 'answers' | 'submittedAt'>;
  position?: number;
  /** Just after a save: the ending of the new answers. */
  ending?: ElementContent[];
  dropped?: Listed;
  /** What another tab or device has saved meanwhile. */
  theirs?: Listed;
}

export interface ResumeState {
  kind: 'resume';
  secret: string;
  /** The save that the form shows. Absent on a page that answers a post, whose answers are newer. */
  base?: string;
  dropped?: Listed;
}

/** Set on a page that an edit link or a resume link has opened. */
export type BackState = EditState | ResumeState;

/** The query of the page's own address. */
export function backQuery({ kind, secret }: Pick<BackState, 'kind' | 'secret'>): string {
  return `${kind === 'edit' ? EDIT_PARAMETER : RESUME_PARAMETER}=${encodeURIComponent(secret)}`;
}

/** What the address of the form's post starts its query with. */
export function postQuery(back: BackState | undefined): string {
  if (!back) return '';
  const base = back.kind === 'edit' && back.base ? `${BASE_PARAMETER}=${encodeURIComponent(back.base)}&` : '';
  return `${backQuery(back)}&${base}`;
}
