import type { Submission } from '../engine/submission.ts';
import type { OwnedForm } from '../catalogue/owned-forms.ts';
import type { FormLimit, Person, Role } from '../store/accounts/person.ts';
import type { Services } from '../services/services.ts';
import { ALLOWANCES, type Allowance } from './allowances.ts';
import type { Db } from '../store/db.ts';

export type Query = Record<string, string | number | undefined>;

/** A request to the Studio. */
export interface Visit {
  services: Services;
  request: Request;
  /** The origin that the visitor's browser shows, and their address behind any trusted proxy. */
  origin: string;
  address: string;
  params: Record<string, string>;
  query: Record<string, string>;
  /** A POST's fields. Empty for JSON, which is in `json`. */
  body: URLSearchParams;
  json?: unknown;
  /** Where the route's allowance is for one. It has no `bytes` if it is larger than that. */
  file?: { name: string; bytes?: Buffer };
  person?: Person;
  /** The address of a path under `/studio`. */
  url(path: string, query?: Query): string;
}

export interface PersonVisit extends Visit {
  person: Person;
}

export interface WorkspaceVisit extends PersonVisit {
  db: Db;
  workspace: string;
  role: Role;
  /** Ask `catalogue/reach.ts` what it lets this visit see. */
  onlyForms: FormLimit;
  /** The address of a path under this workspace. */
  workspaceUrl(path?: string, query?: Query): string;
}

export interface FormVisit extends WorkspaceVisit {
  form: OwnedForm;
  /** Whether submissions are not reaching one of its destinations. */
  isDeliveryFailing?: boolean;
  /** A deploy has ended a published edit, whose draft is still there. */
  isDisplaced: boolean;
  /** It keeps unfinished answers, or still holds some. */
  hasPartials?: boolean;
  /** The address of a path under this form. */
  formUrl(path?: string, query?: Query): string;
}

export interface SubmissionVisit extends FormVisit {
  submission: Submission;
}

interface Visits {
  public: Visit;
  person: PersonVisit;
  workspace: WorkspaceVisit;
  form: FormVisit;
  submission: SubmissionVisit;
}

export type RouteLevel = keyof Visits;

export type Handler<L extends RouteLevel> = (visit: Visits[L]) => Response | Promise<Response>;

/** A route's path starts with these. The guard resolves each part, so no handler can forget to check one. */
const PREFIXES: Record<RouteLevel, string> = {
  public: '',
  person: '',
  workspace: '/w/:workspace',
  form: '/w/:workspace/forms/:form',
  submission: '/w/:workspace/forms/:form/submissions/:submission',
};

export const workspacePath = (workspace: string): string => `/w/${encodeURIComponent(workspace)}`;
export const formPath = (handle: string): string => `/forms/${encodeURIComponent(handle)}`;

export interface Route<L extends RouteLevel = RouteLevel> {
  level: L;
  method: 'GET' | 'POST';
  /** Under `/studio`, with its prefix. */
  path: string;
  /** Inside a workspace, reading needs a viewer and posting needs an owner, unless the route says otherwise. */
  role: Role;
  /** For a POST. */
  allowance: Allowance;
  /** Set by `once`. */
  isOnce?: boolean;
  /** Set by `withinReach`. */
  keepsToReach?: boolean;
  handle(visit: Visit): Response | Promise<Response>;
}

export function route<L extends RouteLevel>(
  level: L,
  method: Route['method'],
  path: string,
  handle: Handler<L>,
  role: Role = method === 'GET' ? 'viewer' : 'owner',
): Route<L> {
  return { level, method, path: PREFIXES[level] + path, role, allowance: ALLOWANCES.ordinary, handle };
}

/**
 * Opens a workspace's route to members who are limited to some forms. Its handler must find forms only through
 * `catalogue/reach.ts`. A route whose path names a form or a draft needs no mark: the guard checks that name.
 */
export function withinReach(guarded: Route): Route {
  return { ...guarded, keepsToReach: true };
}

/** Gives a route another allowance. A public route cannot have one, and a body is read only after the guard. */
export function taking(name: keyof typeof ALLOWANCES, guarded: Route<Exclude<RouteLevel, 'public'>>): Route {
  return { ...guarded, allowance: ALLOWANCES[name] };
}
