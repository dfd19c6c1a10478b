import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Page } from 'playwright-core';

export interface AgentTool {
  name: string;
  description: string;
  inputSchema?: any;
  annotations?: { readOnly?: boolean; consequential?: boolean; untrustedContent?: boolean };
  frameId: string;
  /** Only a declarative tool has one. */
  backendNodeId?: number;
}

export interface ToolResponse {
  status: 'Completed' | 'Canceled' | 'Error';
  output?: any;
  errorText?: string;
}

export type Agent = Awaited<ReturnType<typeof agent>>;

/**
 * Acts as a browser agent, through Chromium's own WebMCP. Attach it before or after the page loads.
 * It waits for the island's tools, unless `declarative` lets it take the form's own, which come first.
 */
export async function agent(target: Page | Frame, { declarative = false } = {}) {
  const page = 'page' in target ? target.page() : target;
  const session = await page.context().newCDPSession(target);
  let registered: AgentTool[] = [];
  const responses = new Map<string, PromiseWithResolvers<ToolResponse>>();

  // A response can arrive before the id of its invocation does.
  function responseTo(invocationId: string) {
    if (!responses.has(invocationId)) responses.set(invocationId, Promise.withResolvers());
    return responses.get(invocationId)!;
  }
  function forget(gone: { name: string; frameId: string }[]) {
    registered = registered.filter((a) => !gone.some((b) => a.name === b.name && a.frameId === b.frameId));
  }

  session.on('WebMCP.toolsAdded', ({ tools }) => {
    forget(tools);
    registered.push(...tools);
  });
  session.on('WebMCP.toolsRemoved', ({ tools }) => forget(tools));
  session.on('WebMCP.toolResponded', (response) => responseTo(response.invocationId).resolve(response));
  // Chromium does not report the tools that go with their document.
  session.on('Page.frameNavigated', ({ frame }) => {
    registered = frame.parentId ? registered.filter((tool) => tool.frameId !== frame.id) : [];
  });
  await session.send('Page.enable');
  await session.send('WebMCP.enable');

  /** The tools that are registered now. */
  async function tools() {
    // A round trip, so that the events sent before it have arrived.
    await session.send('Page.getFrameTree');
    return [...registered];
  }

  /** Waits for a tool to be registered. */
  async function tool(name: string) {
    for (const deadline = Date.now() + 15_000; ; await sleep(50)) {
      const all = await tools();
      const found = all.find((each) => each.name === name && (declarative || !each.backendNodeId));
      if (found) return found;
      if (Date.now() > deadline)
        throw new Error(`No tool ${name} among [${all.map((each) => each.name).join(', ')}]`);
    }
  }

  /** Starts a call without waiting for its end. */
  async function start(name: string, input: Record<string, any> = {}) {
    const { frameId } = await tool(name);
    const { invocationId } = await session.send('WebMCP.invokeTool', { frameId, toolName: name, input });
    return {
      response: responseTo(invocationId).promise,
      cancel: () => session.send('WebMCP.cancelInvocation', { invocationId }),
    };
  }

  /** Calls a tool and gives its result. Throws if the call did not complete. */
  async function call(name: string, input: Record<string, any> = {}) {
    const response = await (await start(name, input)).response;
    if (response.status !== 'Completed') throw new Error(`${name} failed: ${JSON.stringify(response)}`);
    // Chromium leaves a result as JSON text if it has a letter such as ë, and none from beyond Latin-1.
    const { output } = response;
    return typeof output === 'string' && /^\{.*[\x80-\xff]/.test(output) ? JSON.parse(output) : output;
  }

  const names = async () => (await tools()).map(({ name }) => name).sort();

  return { tools, names, tool, start, call };
}
