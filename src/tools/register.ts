/** `askwell/webmcp`: a form's tools, on a site's own terms. */
import type { AgentAccess } from '../engine/form.ts';
import { isRecord, type Input } from '../engine/input.ts';
import type { Answers } from '../engine/submission.ts';
import type { Hooks } from './page-tools.ts';
import { TOOL_SETS } from './sets.ts';
import type { FormTool } from './tool.ts';
import { nativeHost, watchHost, type Host } from '../island/webmcp-host.ts';
import type { FormElement, LiveForm } from '../island/live-form.ts';
import { openTransport, type Transport } from './transports.ts';
import { claimsOn, claimTools } from './claims.ts';

export type { Host as ModelContextHost, Transport };
export type { FocusRequest } from './tool.ts';

export interface AdditionalTool {
  name: string;
  description: string;
  inputSchema?: object;
  /** With `consequentialHint`, the call waits for `onRequestApproval`. */
  annotations?: WebMCP.ToolAnnotations;
  /** An object is the result, with `success: true` unless it says otherwise. A throw is a failure. */
  execute(args: Input, context: { form: HTMLElement; answers: Answers; signal?: AbortSignal }): unknown;
}

export interface FormToolOptions extends Hooks {
  /** Overrides the form's `agents`: `false` for no tools, `true` for at least `basic`, or a set by name. */
  enabled?: boolean | AgentAccess;
  /** Used in place of the browser's own host. */
  modelContext?: Host;
  /** Tried in order where the browser has no host. */
  transports?: Transport[];
  /** Other origins whose frames may see the tools. */
  exposedTo?: string[];
  additionalTools?: AdditionalTool[];
}

function accessOf({ data }: LiveForm, enabled: FormToolOptions['enabled']): AgentAccess {
  const { agents = 'basic' } = data.form;
  if (enabled === true) return agents === 'off' ? 'basic' : agents;
  return enabled === false ? 'off' : (enabled ?? agents);
}

/** With the site's own object, by which two owners of one tool are told from two tools of one name. */
type Adapted = FormTool & { source?: AdditionalTool };

function hasTool(access: AgentAccess, name: string): boolean {
  return TOOL_SETS[access].some((tool) => tool.name === name);
}

function adapt(tool: AdditionalTool): Adapted {
  const { name, description, annotations, inputSchema } = tool;
  return {
    source: tool,
    name,
    description,
    annotations,
    inputSchema: inputSchema && (() => inputSchema),
    async run({ root, verdict }, args, { signal }) {
      const result = await tool.execute(args, { form: root, answers: { ...verdict.answers }, signal });
      return { success: true, ...(isRecord(result) ? result : { result }) };
    },
  };
}

/** A refused tool is left out with a warning, so that the form keeps the rest. */
function admit(live: LiveForm, tools: AdditionalTool[]): Adapted[] {
  const held: Adapted[] = claimsOn(live).flatMap((claim) => claim.tools);
  const admitted: Adapted[] = [];
  for (const tool of tools) {
    const { name = '' } = tool as Partial<AdditionalTool>;
    const reason = [
      !/^[\w.-]{1,128}$/.test(name) && 'a name has 1 to 128 letters, digits, _, . or -',
      (name === 'list_forms' || hasTool('full', name)) && 'its name is reserved',
      [...held, ...admitted].some((other) => other.name === name && other.source !== tool) &&
        'another tool has its name',
      typeof tool.execute !== 'function' && 'it has no execute function',
    ].find(Boolean);
    if (reason) console.warn(`Askwell refused the tool “${name}”: ${reason}.`);
    else admitted.push(adapt(tool));
  }
  return admitted;
}

function start(live: LiveForm, options: FormToolOptions, stop: AbortController): void {
  const { signal } = stop;
  const { enabled, additionalTools = [], transports = [] } = options;
  const access = accessOf(live, enabled);
  if (signal.aborted || live.signal.aborted) return;
  live.signal.addEventListener('abort', () => stop.abort());
  // Askwell's own script may hold the form's set, which a narrower `enabled` must override.
  const forbids = (name: string): boolean =>
    enabled !== undefined && (access === 'off' || (hasTool('full', name) && !hasTool(access, name)));
  const tools = access === 'off' ? [] : [...TOOL_SETS[access], ...admit(live, additionalTools)];
  const claim = (host?: Host): (() => void) => {
    const release = claimTools({ ...options, live, host, tools, forbids });
    signal.addEventListener('abort', release);
    return release;
  };
  let host = options.modelContext ?? nativeHost();
  // With no host too, as another owner may bring one.
  let release = claim(host);
  if (!host && access !== 'off') void openTransport(transports, claim, signal);
  if (options.modelContext) return;
  watchHost(signal, (found) => {
    if (found === host) return;
    const releaseLast = release;
    release = claim((host = found));
    // Afterwards, so that this owner's hooks bind the others throughout.
    releaseLast();
  });
}

/**
 * Registers the tools of a form that Askwell rendered, named by any element in it or by its handle.
 * Calls for one form share its tools, which stay until every caller has cleaned up.
 */
export function registerFormTools(
  form: Element | string | null | undefined,
  options: FormToolOptions = {},
): () => void {
  const stop = new AbortController();
  if (typeof document !== 'undefined' && form) {
    // A field named `closest` would hide that method of its <form>.
    const root = (
      typeof form === 'string'
        ? document.querySelector(`[data-askwell="${CSS.escape(form)}"]`)
        : Element.prototype.closest.call(form, '[data-askwell]')
    ) as FormElement | null;
    if (!root) console.warn('registerFormTools needs a form that Askwell rendered, and got:', form);
    else if (root.askwell) start(root.askwell, options, stop);
    else
      void customElements
        .whenDefined(root.localName)
        .then(() => root.askwell && start(root.askwell, options, stop));
  }
  return () => stop.abort();
}
