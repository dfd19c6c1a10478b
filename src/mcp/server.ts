import {
  createMcpHandler,
  fromJsonSchema,
  McpServer,
  type JsonSchemaType,
  type jsonSchemaValidator,
  type ToolAnnotations,
} from '@modelcontextprotocol/server';
import type { Agent } from '../accounts/agents.ts';
import type { Services } from '../services/services.ts';
import type { Contract, OwnerResult } from './contracts/contract.ts';
import { CHECK_FORM, SAVE_DRAFT } from './contracts/drafts.ts';
import { OWNER_READ_TOOLS } from './contracts/reads.ts';
import { checkForm, saveAgentDraft } from './tools/drafts.ts';
import { runRead } from './tools/reads.ts';

/** Room for the largest definition, from a client that escapes every letter outside ASCII. */
export const DRAFTS_BODY_BYTES = 8 * 1024 * 1024;

interface Caller {
  agent: Agent;
  /** The site's, for the links in a result. */
  origin: string;
}

export type RemoteMcp = (request: Request, caller: Caller) => Promise<Response>;

type Run = (args: unknown, signal: AbortSignal) => Promise<OwnerResult>;

/** The tools check their own arguments, so that a mistake gets the same answer as in a Studio tab. */
const UNCHECKED: jsonSchemaValidator = {
  getValidator: () => (input) => ({ valid: true, data: input as never, errorMessage: undefined }),
};

const READS: ToolAnnotations = { readOnlyHint: true };
const SAVES: ToolAnnotations = { readOnlyHint: false, destructiveHint: false, idempotentHint: true };

function addTool(
  server: McpServer,
  name: string,
  contract: Contract,
  hints: ToolAnnotations,
  run: Run,
): void {
  const config = {
    description: contract.description,
    inputSchema: fromJsonSchema(contract.inputSchema as JsonSchemaType, UNCHECKED),
    annotations: { ...hints, openWorldHint: false },
  };
  server.registerTool(name, config, async (args, { mcpReq }) => {
    const result = await run(args, mcpReq.signal);
    const text = JSON.stringify(result);
    return { content: [{ type: 'text', text }], structuredContent: result, isError: !result.success };
  });
}

function serverFor(services: Services, { agent, origin }: Caller): McpServer {
  const { workspace, onlyForms, maySaveDrafts } = agent;
  const drafting = maySaveDrafts ? ' Also checks and saves drafts, which a person then publishes.' : '';
  const server = new McpServer(
    { name: 'askwell', version: '1' },
    {
      capabilities: { tools: { listChanged: false } },
      instructions: `Reads the forms and submissions of the workspace “${workspace}”.${drafting} Start with list_forms.`,
    },
  );
  const scope = { services, workspace, onlyForms, maySaveDrafts, agent, origin };
  for (const [name, contract] of Object.entries(OWNER_READ_TOOLS))
    addTool(server, name, contract, READS, (args, signal) => runRead(scope, name, args, signal));
  if (maySaveDrafts) {
    addTool(server, 'check_form', CHECK_FORM, READS, (args) => checkForm(scope, args));
    addTool(server, 'save_draft', SAVE_DRAFT, SAVES, (args) => saveAgentDraft(scope, args));
  }
  return server;
}

/** Remote MCP. It keeps no session, and makes each request a server with only its caller's tools. */
export function createMcp(services: Services): RemoteMcp {
  const handler = createMcpHandler(({ authInfo }) => serverFor(services, authInfo!.extra!.caller as Caller), {
    // An open stream would outlive its token.
    maxSubscriptions: 0,
    maxRequestBodySize: DRAFTS_BODY_BYTES,
    onerror: (error) => services.log.error({ err: error }, 'An MCP request failed'),
  });
  return (request, caller) =>
    handler.fetch(request, {
      authInfo: { token: '', clientId: caller.agent.id, scopes: [], extra: { caller } },
    });
}
