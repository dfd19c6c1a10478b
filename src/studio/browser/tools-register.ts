import { nativeHost, registerAll, type Host } from '../../island/webmcp-host.ts';
import type { Contract, OwnerFailure, OwnerResult } from '../../mcp/contracts/contract.ts';
import type { ProposalResult, Done } from '../../mcp/contracts/proposal.ts';
import { LIST_WORKSPACES, OWNER_READ_TOOLS } from '../../mcp/contracts/reads.ts';
import { OPEN_WORKSPACE, OWNER_WRITE_TOOLS } from '../../mcp/contracts/writes.ts';
import { confirmProposal } from './tools-dialog.ts';
import { applyToPage, holdingPage, tellFailure, watchPage, whileLeaving } from './tools-page.ts';

interface Call {
  tool: string;
  input: unknown;
  digest?: string;
}

type Run = (url: string, call: Call, signal?: AbortSignal) => Promise<OwnerResult>;

const CANCELLED: OwnerFailure = { success: false, error: 'The call was cancelled, and nothing changed.' };
const DECLINED: OwnerFailure = { success: false, error: 'The person declined, and nothing changed.' };

async function post<Answer>(url: string, call: Call, signal?: AbortSignal): Promise<Answer | OwnerFailure> {
  try {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(call), signal });
    const body: unknown = await response.json();
    return response.ok ? (body as Answer) : { success: false, error: (body as OwnerFailure).error };
  } catch {
    const advice = call.digest ? 'Check whether the change was made before you ask again.' : 'Try again.';
    return { success: false, error: `The server did not answer. ${advice}` };
  }
}

const confirmAndWrite: Run = async (url, call, signal) => {
  const checked = await post<ProposalResult>(url, call, signal);
  if (signal?.aborted) return CANCELLED;
  if (!checked.success) return checked;
  if (!(await confirmProposal(checked.proposal, signal))) return signal?.aborted ? CANCELLED : DECLINED;
  // With no signal: once the person has confirmed, the decision is theirs.
  const done = await post<Done>(url, { ...call, digest: checked.digest });
  if (!done.success) {
    tellFailure(done.error);
    return done;
  }
  applyToPage(done);
  return done.result;
};

let queue: Promise<unknown> = Promise.resolve();

/** One dialog at a time, each describing the state that the last one left. */
const write: Run = (url, call, signal) => {
  const turn = queue.then(() => whileLeaving() ?? confirmAndWrite(url, call, signal));
  queue = turn.catch(reportError);
  return turn;
};

function registerStudioTools(host: Host, workspaceUrl: string, isOwner: boolean): Promise<void> {
  function tools(path: string, run: Run, contracts: Record<string, Contract>): WebMCP.ModelContextTool[] {
    const url = workspaceUrl.replace(/(\/?)$/, `/tools/${path}$1`);
    return Object.entries(contracts).map(([name, contract]) => ({
      name,
      ...contract,
      execute: (input: unknown, options?: { signal?: AbortSignal }) =>
        holdingPage(() => run(url, { tool: name, input }, options?.signal)),
    }));
  }

  watchPage();
  const all = [
    ...tools('read', post<OwnerResult>, { ...OWNER_READ_TOOLS, list_workspaces: LIST_WORKSPACES }),
    ...tools('open', write, { open_workspace: OPEN_WORKSPACE }),
    ...(isOwner ? tools('write', write, OWNER_WRITE_TOOLS) : []),
  ];
  // They last as long as the page.
  return registerAll(host, new Set(), all, { signal: new AbortController().signal });
}

const host = nativeHost();
const { workspace, role } = document.body.dataset;
if (host && workspace) void registerStudioTools(host, workspace, role === 'owner');
