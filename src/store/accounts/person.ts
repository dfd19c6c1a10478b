export type Role = 'owner' | 'viewer';

/** The handles of the only forms and drafts that someone may see, or null for all. An empty list is none. */
export type FormLimit = string[] | null;

export interface Membership {
  workspace: string;
  role: Role;
  onlyForms: FormLimit;
}

/** An owner with no limit. Nobody else changes the workspace's settings, or adds a form to it. */
export function ownsAll({ role, onlyForms }: Pick<Membership, 'role' | 'onlyForms'>): boolean {
  return role === 'owner' && onlyForms === null;
}

/** A person who is signed in. */
export interface Person {
  id: string;
  name: string;
  email: string;
  /** By workspace name. */
  memberships: Membership[];
}

/** Who did something, for a timeline. */
export interface Actor {
  id: string;
  name: string;
  /** An agent asked for it, and the person confirmed. */
  viaAgent?: boolean;
}
