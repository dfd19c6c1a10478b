import {
  createMcpHandler,
  fromJsonSchema,
  McpServer,
  type JsonSchemaType,
  type jsonSchemaValidator,
} from '@modelcontextprotocol/server';
import { OWNER_READ_TOOLS } from './contracts/reads.ts';
import { workspaceOfToken } from '../accounts/tokens.ts';
import type { App } from '../http/app.ts';
import { API_HEADERS } from '../render/headers.ts';
import { readBytes } from '../http/body/bytes.ts';
import type { ToolContext } from './tools/call.ts';
import { runRead } from './tools/reads.ts';
import { problemResponse, Refusal } from '../errors/refusal.ts';
import { storeDown, type Services } from '../services/services.ts';
import { refuseForeignOrigin } from '../http/mcp-origin.ts';

const BODY_BYTES = 64 * 1024;

/** The tools check their own arguments, so that a mistake gets the same answer as in a Studio tab. */
const UNCHECKED: jsonSchemaValidator = {
  getValidator: () => (input) => ({ valid: true, data: input as never, errorMessage: undefined }),
};

function serverFor(scope: ToolContext): McpServer {
  const server = new McpServer(
    { name: 'askwell', version: '1' },
    {
      capabilities: { tools: { listChanged: false } },
      instructions: `Reads the forms and submissions of the workspace “${scope.workspace}”. Start with list_forms.`,
    },
  );
  for (const [name, { description, inputSchema }] of Object.entries(OWNER_READ_TOOLS)) {
    const contract = {
      description,
      inputSchema: fromJsonSchema(inputSchema as JsonSchemaType, UNCHECKED),
      annotations: { readOnlyHint: true, openWorldHint: false },
    };
    server.registerTool(name, contract, async (args, { mcpReq }) => {
      const result = await runRead(scope, name, args, mcpReq.signal);
      const text = JSON.stringify(result);
      return { content: [{ type: 'text', text }], structuredContent: result, isError: !result.success };
    });
  }
  return server;
}

function unauthorised(hasToken: boolean): Response {
  const message = hasToken
    ? 'That is not a workspace token, or it has been revoked. A form key does not work here.'
    : 'Send a workspace token as “Authorization: Bearer”. `askwell token create` makes one.';
  const challenge = `Bearer realm="askwell"${hasToken ? ', error="invalid_token"' : ''}`;
  return problemResponse(new Refusal(401, message), { 'WWW-Authenticate': challenge });
}

/** The SDK would wait for a body without end, so it gets one that has arrived. */
async function arrived(request: Request): Promise<Request> {
  const { url, method, headers, signal } = request;
  const body = method === 'POST' ? await readBytes(request, BODY_BYTES) : undefined;
  return new Request(url, { method, headers, signal, body });
}

/** Remote MCP. It keeps no session, so every request shows its token, and revoking one works at once. */
export function createMcp(services: Services): Pick<App, 'fetch'> {
  const { store, log } = services;
  const handler = createMcpHandler(({ authInfo }) => serverFor({ services, workspace: authInfo!.clientId }), {
    // The list of tools never changes, and an open stream would outlive its token.
    maxSubscriptions: 0,
    onerror: (error) => log.error({ err: error }, 'An MCP request failed'),
  });

  return {
    async fetch(request, connection) {
      refuseForeignOrigin(request, connection, services.settings);
      const token = /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
      if (!token) return unauthorised(false);
      const workspace = await workspaceOfToken(store.db, token).catch((error: unknown) => {
        throw storeDown(log, error);
      });
      if (workspace === undefined) return unauthorised(true);
      const authInfo = { token, clientId: workspace, scopes: [] };
      const response = await handler.fetch(await arrived(request), { authInfo });
      for (const [name, value] of Object.entries(API_HEADERS)) response.headers.set(name, value);
      return response;
    },
  };
}
