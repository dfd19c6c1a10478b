import { hash } from 'node:crypto';
import { isRecord } from '../../engine/input.ts';
import { checkArguments, orFailure } from '../../mcp/tools/call.ts';
import type { WriteResult, PlannedWrite } from '../../mcp/tools/plan.ts';
import { runRead } from '../../mcp/tools/reads.ts';
import { planOpen, planWrite } from '../../mcp/tools/writes.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { OwnerResult } from '../../mcp/contracts/contract.ts';
import type { ProposalResult, Done } from '../../mcp/contracts/proposal.ts';
import { LIST_WORKSPACES } from '../../mcp/contracts/reads.ts';
import { route, taking, type Route, type WorkspaceVisit } from '../route.ts';

interface Call {
  tool: string;
  input?: unknown;
  digest?: unknown;
}

/** A tool's failure is its result, with the status 200. */
function toolRoute(
  answer: (visit: WorkspaceVisit, call: Call) => object | Promise<object>,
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
  const workspaces = person.memberships.map(({ workspace, role }) => ({
    workspace,
    role,
    open: workspace === open,
  }));
  return { success: true, workspaces };
}

/** The editor is never among the stale pages: it may hold text that is not saved. */
function effectOnPages(visit: WorkspaceVisit, about: WriteResult['about']): Pick<Done, 'stale' | 'open'> {
  if ('workspace' in about) return { open: visit.url(`/w/${encodeURIComponent(about.workspace)}`) };
  const form = `/forms/${encodeURIComponent(about.form)}`;
  const submission = about.submission ? [`${form}/submissions/${about.submission}`] : [];
  return { stale: ['', form, `${form}/summary`, ...submission].map((path) => visit.workspaceUrl(path)) };
}

/** Without a digest, describes the write. With one, does it, if it is still what the person was shown. */
async function describeOrAct(
  visit: WorkspaceVisit,
  call: Call,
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

const read = toolRoute((visit, { tool, input }) =>
  tool === 'list_workspaces'
    ? listWorkspaces(visit, input)
    : runRead(visit, tool, input, visit.request.signal),
);
const open = toolRoute((visit, call) =>
  describeOrAct(visit, call, planOpen(visit, visit.person, call.input)),
);
const write = toolRoute(async (visit, call) =>
  describeOrAct(visit, call, await planWrite(visit, call.tool, call.input)),
);

export const TOOL_ROUTES: Route[] = [
  taking('toolCall', route('workspace', 'POST', '/tools/read', read, 'viewer')),
  taking('toolCall', route('workspace', 'POST', '/tools/open', open, 'viewer')),
  taking('toolWrite', route('workspace', 'POST', '/tools/write', write)),
];
