/** Who offers which form's tools to which host. */
import { pageTools, type Hooks, type FormOffer } from './page-tools.ts';
import type { FormTool } from './tool.ts';
import { prepareMarks } from './marks.ts';
import {
  dropDeclarativeTool,
  nativeHost,
  registerAll,
  watchHost,
  type PendingCalls,
  type Host,
} from '../island/webmcp-host.ts';
import type { LiveForm } from '../island/live-form.ts';

/** One script's offer of a form's tools. Its hooks and `forbids` bind the form's other claims too, on every host. */
export interface Claim extends Hooks {
  live: LiveForm;
  /** Without one, the claim follows the page's host, which may come late or be replaced. */
  host?: Host;
  tools: FormTool[];
  exposedTo?: string[];
  forbids?(name: string): boolean;
}

interface Registration {
  offers: Map<string, FormOffer>;
  pending: PendingCalls;
  stop?: AbortController;
  /** What was last registered, so that a second claim that adds nothing changes nothing. */
  signature?: string;
}

interface Registry {
  claims: Set<Claim>;
  hosts: WeakMap<Host, Registration>;
  /** A form keeps its id when an earlier copy of it leaves. */
  ids: WeakMap<LiveForm, string>;
}

/** On the global object, because a site's own bundle and Askwell's script may each hold a copy of this file. */
function registry(): Registry {
  const shared = globalThis as Record<symbol, Registry | undefined>;
  const key = Symbol.for('askwell.tools');
  shared[key] ??= { claims: new Set(), hosts: new WeakMap(), ids: new WeakMap() };
  return shared[key];
}

export function claimsOn(live: LiveForm): Claim[] {
  return [...registry().claims].filter((claim) => claim.live === live);
}

function idOf(live: LiveForm): string {
  const { claims, ids } = registry();
  const { handle } = live.data.form;
  // Copies are numbered by their place in the page, whichever script arrives first.
  const copies = [...document.querySelectorAll(`[data-askwell="${CSS.escape(handle)}"]`)];
  for (let copy = copies.indexOf(live.root) + 1; !ids.has(live); copy++) {
    const id = copy > 1 ? `${handle}-${copy}` : handle;
    if (![...claims].some((other) => ids.get(other.live) === id)) ids.set(live, id);
  }
  return ids.get(live)!;
}

function refresh(host: Host): void {
  const { claims, hosts } = registry();
  const registration: Registration = hosts.get(host) ?? { offers: new Map(), pending: new Set() };
  hosts.set(host, registration);
  const { offers, pending } = registration;
  // Their scripts arrive in any order, and an agent should meet the forms as the person does.
  const inPageOrder = [...claims]
    .filter((claim) => claim.host === host)
    .sort(({ live: a }, { live: b }) =>
      a.root.compareDocumentPosition(b.root) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
    );
  offers.clear();
  for (const { live, tools } of inPageOrder) {
    const hooks = claimsOn(live);
    const id = idOf(live);
    const offer: FormOffer = offers.get(id) ?? { live, tools: new Map(), hooks };
    for (const tool of tools) {
      if (!hooks.some((claim) => claim.forbids?.(tool.name))) offer.tools.set(tool.name, tool);
    }
    if (offer.tools.size) offers.set(id, offer);
  }
  // A tool reaches every form, so another origin gets it only if each form allows that origin.
  const allowed = [...offers.values()].map(({ live }) =>
    claimsOn(live).flatMap(({ exposedTo = [] }) => exposedTo),
  );
  const exposedTo = [...new Set(allowed[0])].filter((origin) =>
    allowed.every((list) => list.includes(origin)),
  );
  const tools = pageTools(offers);
  const signature = JSON.stringify([tools, exposedTo]);
  if (signature === registration.signature) return;
  registration.signature = signature;
  registration.stop?.abort();
  registration.stop = new AbortController();
  const { signal } = registration.stop;
  void registerAll(host, pending, tools, { signal, exposedTo: exposedTo.length > 0 ? exposedTo : undefined });
}

/** Offers a form's tools until the returned function is called, or the form leaves the page. */
export function claimTools(wanted: Claim): () => void {
  const { live } = wanted;
  const { claims } = registry();
  const claim: Claim = { ...wanted, host: undefined };
  const stop = new AbortController();

  function moveTo(host?: Host): void {
    const lastHost = claim.host;
    claim.host = host;
    if (host) {
      // In the same task as the registration, so that no action is offered twice, or not at all.
      dropDeclarativeTool(live);
      prepareMarks(live);
    }
    // The other claims' hosts too, as this claim's hooks bind them.
    const hosts = new Set([host, ...claimsOn(live).map((other) => other.host), lastHost]);
    for (const each of hosts) if (each) refresh(each);
  }

  function release(): void {
    stop.abort();
    if (claims.delete(claim)) moveTo(undefined);
  }

  if (live.signal.aborted) return release;
  claims.add(claim);
  live.signal.addEventListener('abort', release);
  moveTo(wanted.host ?? nativeHost());
  if (!wanted.host) watchHost(stop.signal, moveTo);
  return release;
}
