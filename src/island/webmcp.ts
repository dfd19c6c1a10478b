/** The adapter between the page's tools and a WebMCP host. */
import { catalogue, type Hooks, type Offer } from '../tools/catalogue.ts';
import type { FormTool } from '../tools/tool.ts';
import { prepareMarks } from './agent/marks.ts';
import type { LiveForm } from './live-form.ts';

/** A host takes a tool back by the signal, by what `registerTool` returned, or by name. */
export interface Host {
  registerTool(tool: WebMCP.ModelContextTool, options: WebMCP.ModelContextRegisterToolOptions): unknown;
  unregisterTool?(name: string): unknown;
}

type Handle = (() => unknown) | { unregister?(): unknown } | undefined;

/** One owner's hold on a form's tools. */
export interface Claim extends Hooks {
  live: LiveForm;
  tools: FormTool[];
  exposedTo?: string[];
  /** Keeps the form's tools off while it is held, whoever else asks for them. */
  veto?: boolean;
}

interface Registry {
  claims: Set<Claim>;
  registration?: AbortController;
  /** What was last registered, so that a second owner who adds nothing changes nothing. */
  signature?: string;
  offers: Map<string, Offer>;
  /** A form keeps its id when an earlier copy of it leaves. */
  ids: WeakMap<LiveForm, string>;
}

/** On the global object, because a site's own bundle and Askwell's script may each hold a copy of this file. */
function registryOf(host: Host): Registry {
  const shared = globalThis as Record<symbol, WeakMap<Host, Registry> | undefined>;
  const registries = (shared[Symbol.for('askwell.tools')] ??= new WeakMap());
  if (!registries.has(host))
    registries.set(host, { claims: new Set(), offers: new Map(), ids: new WeakMap() });
  return registries.get(host)!;
}

export function nativeHost(): Host | undefined {
  return document.modelContext ?? (navigator as { modelContext?: Host }).modelContext;
}

/**
 * Chromium 156 gives DevTools agents no schema at all if its text has a letter such as é and nothing
 * beyond Latin-1. The curly apostrophe in this description takes it beyond.
 */
function widened(json: string): object {
  const schema = JSON.parse(json) as object;
  return /[\x80-\xff]/.test(json) ? { description: 'The tool’s arguments.', ...schema } : schema;
}

export async function register(
  host: Host,
  tool: WebMCP.ModelContextTool,
  signal: AbortSignal,
  exposedTo?: string[],
): Promise<void> {
  let handle: Handle;
  const byHandle = (): (() => unknown) | undefined =>
    typeof handle === 'function' ? handle : handle?.unregister?.bind(handle);
  const attempt = async (omitted?: string): Promise<void> => {
    const json = JSON.stringify(tool.inputSchema, (key, value: unknown) => {
      if (typeof value !== 'string') return value;
      // Chrome advises 150 characters for a parameter; describe_form has the whole label.
      return key === omitted
        ? undefined
        : key === 'description'
          ? value.replace(/^(.{149}).{2,}/s, '$1…')
          : value;
    });
    const returned = (handle = host.registerTool(
      { ...tool, inputSchema: widened(json) },
      { signal, exposedTo },
    ) as Handle);
    if (!(returned instanceof Promise)) return;
    handle = (await returned) as Handle;
    if (signal.aborted) byHandle()?.();
  };
  signal.addEventListener(
    'abort',
    () =>
      void (async () => await (byHandle() ?? (() => host.unregisterTool?.(tool.name)))())().catch(
        console.warn,
      ),
  );
  // A host may refuse `format` in a schema. Any other refusal leaves the form to the person.
  await attempt()
    .catch(() => (signal.aborted ? undefined : attempt('format')))
    .catch(
      (error: unknown) => signal.aborted || console.warn(`Askwell could not register ${tool.name}:`, error),
    );
}

function refresh(host: Host, registry: Registry): void {
  const { offers, ids } = registry;
  const all = [...registry.claims];
  // Their scripts arrive in any order, and an agent should meet the forms as the person does.
  const claims = all
    .filter(({ live }) => !all.some((other) => other.live === live && other.veto))
    .sort((a, b) =>
      a.live.root.compareDocumentPosition(b.live.root) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
    );
  offers.clear();
  for (const claim of claims) {
    const { live } = claim;
    const { handle } = live.data.form;
    for (let copy = 1; !ids.has(live); copy++) {
      const id = copy > 1 ? `${handle}-${copy}` : handle;
      if (!all.some((other) => ids.get(other.live) === id)) ids.set(live, id);
    }
    const offer: Offer = offers.get(ids.get(live)!) ?? { live, tools: new Map(), hooks: [] };
    offers.set(ids.get(live)!, offer);
    offer.hooks.push(claim);
    for (const tool of claim.tools) if (!offer.tools.has(tool.name)) offer.tools.set(tool.name, tool);
  }
  // A tool reaches every form, so another origin gets it only if each form allows that origin.
  const allowed = [...offers.values()].map(({ hooks }) =>
    (hooks as Claim[]).flatMap(({ exposedTo = [] }) => exposedTo),
  );
  const exposedTo = [...new Set(allowed[0])].filter((origin) =>
    allowed.every((list) => list.includes(origin)),
  );
  const tools = catalogue(offers);
  const signature = JSON.stringify([tools, exposedTo]);
  if (signature === registry.signature) return;
  registry.signature = signature;
  registry.registration?.abort();
  const { signal } = (registry.registration = new AbortController());
  for (const tool of tools) void register(host, tool, signal, exposedTo[0] ? exposedTo : undefined);
}

/** Offers a form's tools until the returned function is called, or the form leaves the page. */
export function claimTools(host: Host, claim: Claim): () => void {
  const { live } = claim;
  const registry = registryOf(host);
  const release = (): void => {
    if (registry.claims.delete(claim)) refresh(host, registry);
  };
  if (live.signal.aborted) return release;
  // In the same task as the registration, so that no action is offered twice, or not at all.
  Element.prototype.removeAttribute.call(live.root.querySelector('form'), 'toolname');
  prepareMarks(live);
  registry.claims.add(claim);
  live.signal.addEventListener('abort', release);
  refresh(host, registry);
  return release;
}
