export type Role = 'owner' | 'viewer';

export interface Membership {
  workspace: string;
  role: Role;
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
