/** The adapter for WebMCP hosts: the browser's own, a polyfill or a bridge. */

/** A host takes a tool back by the signal, by what `registerTool` returned, or by name. */
export interface Host {
  registerTool(tool: WebMCP.ModelContextTool, options: WebMCP.ModelContextRegisterToolOptions): unknown;
  unregisterTool?(name: string): unknown;
}

type Handle = (() => unknown) | { unregister?(): unknown } | undefined;

/** The calls that a host has yet to answer. */
export type Busy = Set<Promise<unknown>>;

export function nativeHost(): Host | undefined {
  return document.modelContext ?? (navigator as { modelContext?: Host }).modelContext;
}

function schemaFor({ inputSchema }: WebMCP.ModelContextTool, omitted?: string): object {
  const json = JSON.stringify(inputSchema, (key, value: unknown) => {
    if (typeof value !== 'string') return value;
    if (key === omitted) return undefined;
    // Chrome advises 150 characters for a parameter; describe_form has the whole label.
    return key === 'description' ? value.replace(/^(.{149}).{2,}/s, '$1…') : value;
  });
  const schema = JSON.parse(json) as object;
  // Chromium 156 gives DevTools agents no schema at all if its text has a letter such as é and nothing
  // beyond Latin-1. The curly apostrophe in this description takes it beyond.
  return /[\x80-\xff]/.test(json) ? { description: 'The tool’s arguments.', ...schema } : schema;
}

/** Goes on at once where the host answers at once. */
function ask(
  busy: Busy,
  call: () => unknown,
  failed: (error: unknown) => void,
  done?: (answer: unknown) => void,
): void {
  try {
    const answer = call() as Partial<Promise<unknown>> | undefined;
    if (!answer?.then) return done?.(answer);
    const work: Promise<unknown> = Promise.resolve(answer)
      .then(done, failed)
      .then(() => busy.delete(work));
    busy.add(work);
  } catch (error) {
    failed(error);
  }
}

/** Gives the host these tools until the signal aborts. */
export async function registerAll(
  host: Host,
  busy: Busy,
  tools: WebMCP.ModelContextTool[],
  options: { signal: AbortSignal; exposedTo?: string[] },
): Promise<void> {
  const { signal } = options;

  function withdraw(name: string, handle: Handle): unknown {
    if (typeof handle === 'function') return handle();
    return handle?.unregister ? handle.unregister() : host.unregisterTool?.(name);
  }

  function register(tool: WebMCP.ModelContextTool, omitted?: string): void {
    if (signal.aborted) return;
    ask(
      busy,
      () => host.registerTool({ ...tool, inputSchema: schemaFor(tool, omitted) }, options),
      (error) => {
        // A host may refuse `format` in a schema. Any other refusal leaves the form to the person.
        if (!omitted) register(tool, 'format');
        else if (!signal.aborted) console.warn(`Askwell could not register ${tool.name}:`, error);
      },
      // Only a tool that the host took is taken back: after a refusal, the name may be another script's.
      (handle) => {
        const end = (): void => ask(busy, () => withdraw(tool.name, handle as Handle), console.warn);
        if (signal.aborted) end();
        else signal.addEventListener('abort', end);
      },
    );
  }

  // A slow host may still hold the last tools of these names.
  while (busy.size) await Promise.all(busy);
  for (const tool of tools) register(tool);
}
