/** The adapter for WebMCP hosts: the browser's own, a polyfill or a bridge. */
import type { LiveForm } from './live-form.ts';

/** A host takes a tool back by the signal, by what `registerTool` returned, or by name. */
export interface Host {
  registerTool(tool: WebMCP.ModelContextTool, options: WebMCP.ModelContextRegisterToolOptions): unknown;
  unregisterTool?(name: string): unknown;
}

type RegisterResult = (() => unknown) | { unregister?(): unknown } | undefined;

/** How a tool is offered again, after a host has refused it. */
interface Retry {
  /** A keyword that is left out of the schema. */
  omitted?: string;
  /** Without `exposedTo`. */
  isLocal?: boolean;
  waits?: number;
}

/** The calls that a host has yet to answer. */
export type PendingCalls = Set<Promise<unknown>>;

/** A polyfill frees a name some time after the tool that had it has gone. */
const WAITS_FOR_NAME_MS = [0, 10, 50, 250, 1000];

/** A polyfill sends no event, and an extension or an `import()` can bring one at any time. */
const LOOK_EVERY_MS = 250;

export function nativeHost(): Host | undefined {
  return document.modelContext ?? (navigator as { modelContext?: Host }).modelContext;
}

/** Calls `found` with the page's host, now or when it comes, and again if another takes its place. */
export function watchHost(signal: AbortSignal, found: (host: Host) => void): void {
  let known: Host | undefined;
  const look = (): void => {
    const host = nativeHost();
    if (signal.aborted) clearInterval(timer);
    if (signal.aborted || !host || host === known) return;
    known = host;
    found(host);
  };
  const timer = setInterval(look, LOOK_EVERY_MS);
  // A host from one of the page's own scripts is seen at once, before the page has loaded.
  for (const type of ['load', 'DOMContentLoaded'])
    document.addEventListener(type, look, { capture: true, signal });
  look();
}

/** A field named `removeAttribute` would hide that method of its form. */
export function dropDeclarativeTool({ root }: LiveForm): void {
  Element.prototype.removeAttribute.call(root.querySelector('form'), 'toolname');
}

function schemaFor({ inputSchema }: WebMCP.ModelContextTool, omitted?: string): object {
  const json = JSON.stringify(inputSchema, (key, value: unknown) => {
    if (typeof value !== 'string') return value;
    if (key === omitted) return undefined;
    // Chrome advises 150 characters for a parameter; describe_form has the whole label.
    return key === 'description' && value.length > 150 ? `${value.slice(0, 149)}…` : value;
  });
  const schema = JSON.parse(json) as object;
  // Chromium 156 gives DevTools agents no schema at all if its text has a letter such as é and nothing
  // beyond Latin-1. The curly apostrophe in this description takes it beyond.
  return /[\x80-\xff]/.test(json) ? { description: 'The tool’s arguments.', ...schema } : schema;
}

/** Unlike `await`, this stays in the same task if the host answers synchronously. */
function callHost(
  pending: PendingCalls,
  call: () => unknown,
  failed: (error: unknown) => void,
  done?: (answer: unknown) => void,
): void {
  try {
    const answer = call() as Partial<Promise<unknown>> | undefined;
    if (!answer?.then) return done?.(answer);
    const work: Promise<unknown> = Promise.resolve(answer)
      .then(done, failed)
      .then(() => pending.delete(work));
    pending.add(work);
  } catch (error) {
    failed(error);
  }
}

/** Gives the host these tools until the signal aborts. */
export async function registerAll(
  host: Host,
  pending: PendingCalls,
  tools: WebMCP.ModelContextTool[],
  options: { signal: AbortSignal; exposedTo?: string[] },
): Promise<void> {
  const { signal } = options;

  function withdraw(name: string, handle: RegisterResult): unknown {
    if (typeof handle === 'function') return handle();
    return handle?.unregister ? handle.unregister() : host.unregisterTool?.(name);
  }

  function register(tool: WebMCP.ModelContextTool, { omitted, isLocal, waits = 0 }: Retry = {}): void {
    if (signal.aborted) return;
    callHost(
      pending,
      () =>
        host.registerTool({ ...tool, inputSchema: schemaFor(tool, omitted) }, isLocal ? { signal } : options),
      (error) => {
        const cause = (error as Error | undefined)?.name;
        const wait = WAITS_FOR_NAME_MS[waits];
        if (cause === 'InvalidStateError' && wait !== undefined)
          setTimeout(register, wait, tool, { omitted, isLocal, waits: waits + 1 });
        // A polyfill cannot show a tool to another origin.
        else if (cause === 'NotSupportedError' && !isLocal) register(tool, { omitted, isLocal: true });
        // A host may refuse `format` in a schema. Any other refusal leaves the form to the person.
        else if (!omitted) register(tool, { omitted: 'format', isLocal, waits });
        else if (!signal.aborted) console.warn(`Askwell could not register ${tool.name}:`, error);
      },
      // Only a tool that the host took is taken back: after a refusal, the name may be another script's.
      (handle) => {
        const end = (): void =>
          callHost(pending, () => withdraw(tool.name, handle as RegisterResult), console.warn);
        if (signal.aborted) end();
        else signal.addEventListener('abort', end);
      },
    );
  }

  // A slow host may still hold the last tools of these names.
  while (pending.size > 0) await Promise.all(pending);
  for (const tool of tools) register(tool);
}
