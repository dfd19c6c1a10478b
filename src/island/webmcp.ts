import { catalogue } from '../tools/catalogue.ts';
import type { LiveForm } from './live-form.ts';

/** Older builds and polyfills ignore the signal, and have this method in its place. */
type Host = WebMCP.ModelContext & { unregisterTool?(name: string): void };

const forms = new Set<LiveForm>();
let registration: AbortController | undefined;

/**
 * Chromium 156 gives DevTools agents no schema at all if its text has a letter such as é and nothing
 * beyond Latin-1. The curly apostrophe in this description takes it beyond.
 */
function widened(json: string): object {
  const schema = JSON.parse(json) as object;
  return /[\x80-\xff]/.test(json) ? { description: 'The tool’s arguments.', ...schema } : schema;
}

async function register(host: Host, tool: WebMCP.ModelContextTool, signal: AbortSignal): Promise<void> {
  const attempt = async (omitted?: string): Promise<void> => {
    const json = JSON.stringify(tool.inputSchema, (key, value: unknown) =>
      key === omitted && typeof value === 'string' ? undefined : value,
    );
    await host.registerTool({ ...tool, inputSchema: widened(json) }, { signal });
  };
  signal.addEventListener('abort', () => host.unregisterTool?.(tool.name));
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
    // Their scripts arrive in any order, and an agent should meet the forms as the person does.
    const inPageOrder = [...forms].sort((a, b) =>
      a.root.compareDocumentPosition(b.root) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
    );
    for (const tool of catalogue(inPageOrder)) void register(host, tool, signal);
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
