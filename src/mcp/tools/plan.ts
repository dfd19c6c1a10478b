import type { Input } from '../../engine/input.ts';
import type { Proposal } from '../contracts/proposal.ts';
import type { Actor } from '../../store/accounts/person.ts';
import type { ToolContext } from './call.ts';

export interface WriteResult {
  /** For the agent. */
  result: object;
  /** For the person. */
  notice: string;
  /** What changed, or the workspace to open. */
  about: { form: string; submission?: string } | { workspace: string };
}

/** A write that has been checked and described. Nothing changes until `act`. */
export interface PlannedWrite {
  proposal: Proposal;
  act(actor: Actor): Promise<WriteResult>;
}

export type Planner = (scope: ToolContext, args: Input) => Promise<PlannedWrite>;
