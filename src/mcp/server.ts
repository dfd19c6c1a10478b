import {
  createMcpHandler,
  fromJsonSchema,
  McpServer,
  type JsonSchemaType,
  type jsonSchemaValidator,
} from '@modelcontextprotocol/server';
import { OWNER_READ_TOOLS } from './contracts/reads.ts';
import type { ToolContext } from './tools/call.ts';
import { runRead } from './tools/reads.ts';
import type { Services } from '../services/services.ts';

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

/** Remote MCP. It keeps no session. Each request's `authInfo.clientId` is the workspace of its token. */
export function createMcp(services: Services): ReturnType<typeof createMcpHandler> {
  return createMcpHandler(({ authInfo }) => serverFor({ services, workspace: authInfo!.clientId }), {
    // The list of tools never changes, and an open stream would outlive its token.
    maxSubscriptions: 0,
    onerror: (error) => services.log.error({ err: error }, 'An MCP request failed'),
  });
}
