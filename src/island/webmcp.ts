import { catalogue } from '../tools/catalogue.ts';
import type { LiveForm } from './live-form.ts';

const forms = new Set<LiveForm>();
let registration: AbortController | undefined;

async function register(
  host: WebMCP.ModelContext,
  tool: WebMCP.ModelContextTool,
  signal: AbortSignal,
): Promise<void> {
  const attempt = async (omitted?: string): Promise<void> => {
    const json = JSON.stringify(tool.inputSchema, (key, value: unknown) =>
      key === omitted && typeof value === 'string' ? undefined : value,
    );
    await host.registerTool({ ...tool, inputSchema: JSON.parse(json) as object }, { signal });
  };
  // A host may refuse `format` in a schema. Any other refusal leaves the form to the person.
  await attempt()
    .catch(() => (signal.aborted ? undefined : attempt('format')))
    .catch((error: unknown) => console.warn(`Askwell could not register ${tool.name}:`, error));
}

function refresh(): void {
  const host = document.modelContext ?? (navigator as { modelContext?: WebMCP.ModelContext }).modelContext;
  registration?.abort();
  const { signal } = (registration = new AbortController());
  // A moment later, so that forms which arrive together are registered once.
  setTimeout(() => {
    if (!host || signal.aborted) return;
    for (const tool of catalogue([...forms])) void register(host, tool, signal);
  });
}

/** Offers a form to the browser's agents for as long as it is in the page. */
export function offerTools(live: LiveForm): void {
  if (live.signal.aborted) return;
  forms.add(live);
  live.signal.addEventListener('abort', () => {
    forms.delete(live);
    refresh();
  });
  refresh();
}
