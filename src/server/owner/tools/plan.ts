import type { Input } from '../../../engine/input.ts';
import type { Proposal } from '../../../tools/owner/proposal.ts';
import type { Actor } from '../member.ts';
import type { Scope } from './call.ts';

export interface Outcome {
  /** For the agent. */
  result: object;
  /** For the person. */
  notice: string;
  /** What changed, or the workspace to open. */
  about: { form: string; submission?: string } | { workspace: string };
}

/** A write that has been checked and described. Nothing changes until `act`. */
export interface Plan {
  proposal: Proposal;
  act(actor: Actor): Promise<Outcome>;
}

export type Planner = (scope: Scope, args: Input) => Promise<Plan>;
