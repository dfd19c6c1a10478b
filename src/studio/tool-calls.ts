import { hash } from 'node:crypto';
import { isRecord } from '../engine/input.ts';
import { checkArguments, orFailure } from '../mcp/tools/call.ts';
import type { WriteResult, PlannedWrite } from '../mcp/tools/plan.ts';
import { runRead } from '../mcp/tools/reads.ts';
import { planOpen, planWrite } from '../mcp/tools/writes.ts';
import { Refusal } from '../errors/refusal.ts';
import type { OwnerResult } from '../mcp/contracts/contract.ts';
import type { ProposalResult, Done } from '../mcp/contracts/proposal.ts';
import { LIST_WORKSPACES } from '../mcp/contracts/reads.ts';
import { workspacePath, formPath, type WorkspaceVisit } from './route.ts';

interface ToolRequest {
  tool: string;
  input?: unknown;
  digest?: unknown;
}

/** A tool's failure is its result, with the status 200. */
function toolRoute(
  answer: (visit: WorkspaceVisit, call: ToolRequest) => object | Promise<object>,
): (visit: WorkspaceVisit) => Promise<Response> {
  return async (visit) => {
    const { json, services } = visit;
    if (!isRecord(json) || typeof json.tool !== 'string')
      throw new Refusal(400, 'The body must be JSON with “tool” and “input”.');
    const call = { ...json, tool: json.tool };
    return Response.json(await orFailure(services, () => answer(visit, call)));
  };
}

function listWorkspaces({ person, workspace: open }: WorkspaceVisit, input: unknown): OwnerResult {
  checkArguments(LIST_WORKSPACES, input);
  const workspaces = person.memberships.map(({ workspace, role, onlyForms }) => ({
    workspace,
    role,
    only_forms: onlyForms ?? undefined,
    open: workspace === open,
  }));
  return { success: true, workspaces };
}

/** The editor is never among the stale pages: it may hold text that is not saved. */
function effectOnPages(visit: WorkspaceVisit, about: WriteResult['about']): Pick<Done, 'stale' | 'open'> {
  if ('workspace' in about) return { open: visit.url(workspacePath(about.workspace)) };
  const form = formPath(about.form);
  const submission = about.submission ? [`${form}/submissions/${about.submission}`] : [];
  return {
    stale: ['', form, `${form}/summary`, `${form}/history`, ...submission].map((path) =>
      visit.workspaceUrl(path),
    ),
  };
}

/** Without a digest, describes the write. With one, does it, if it is still what the person was shown. */
async function describeOrAct(
  visit: WorkspaceVisit,
  call: ToolRequest,
  plan: PlannedWrite,
): Promise<ProposalResult | Done> {
  const { proposal } = plan;
  const digest = hash('sha256', JSON.stringify(proposal));
  if (call.digest === undefined) return { success: true, proposal, digest };
  if (call.digest !== digest)
    throw new Refusal(409, 'Nothing was done, because this changed while the dialog was open. Ask again.');
  const { id, name } = visit.person;
  const { result, notice, about } = await plan.act({ id, name, viaAgent: true });
  return { success: true, result: { success: true, ...result }, notice, ...effectOnPages(visit, about) };
}

export const read = toolRoute((visit, { tool, input }) =>
  tool === 'list_workspaces'
    ? listWorkspaces(visit, input)
    : runRead(visit, tool, input, visit.request.signal),
);
export const open = toolRoute((visit, call) =>
  describeOrAct(visit, call, planOpen(visit, visit.person, call.input)),
);
export const write = toolRoute(async (visit, call) =>
  describeOrAct(visit, call, await planWrite(visit, call.tool, call.input)),
);
