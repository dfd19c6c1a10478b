/** `askwell/webmcp`: a form's tools, on a site's own terms. */
import type { AgentAccess } from '../engine/form.ts';
import { isRecord, type Input } from '../engine/input.ts';
import type { Answers } from '../engine/submission.ts';
import type { Hooks } from './page-tools.ts';
import { withPlaces } from './places.ts';
import { TOOL_SETS } from './sets.ts';
import { afterStart } from './start.ts';
import type { FormTool } from './tool.ts';
import { nativeHost, type Host } from '../island/webmcp-host.ts';
import type { FormElement, LiveForm } from '../island/live-form.ts';
import { openTransport, type Transport } from './transports.ts';
import { claimsOn, claimTools } from './claims.ts';
import { withComingBack } from './coming-back.ts';
import { withLists } from './lists.ts';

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

/** `source` tells one tool that was passed twice from two tools with one name. */
type Adapted = FormTool & { source?: AdditionalTool };

/** A set, with what this form's features add to it. */
function toolsOf(live: LiveForm, access: AgentAccess): FormTool[] {
  return withLists(live, withComingBack(live, TOOL_SETS[access].map(withPlaces).map(afterStart)));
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

function whyRefused(tool: AdditionalTool, others: Adapted[]): string | undefined {
  const { name = '' } = tool as Partial<AdditionalTool>;
  if (!/^[\w.-]{1,128}$/.test(name)) return 'a name has 1 to 128 letters, digits, _, . or -';
  if (name === 'list_forms' || TOOL_SETS.full.some((own) => own.name === name)) return 'its name is reserved';
  if (others.some((other) => other.name === name && other.source !== tool))
    return 'another tool has its name';
  return typeof tool.execute === 'function' ? undefined : 'it has no execute function';
}

/** A refused tool is left out with a warning, so that the form keeps the rest. */
function admit(live: LiveForm, tools: AdditionalTool[]): Adapted[] {
  const claimed = claimsOn(live).flatMap((claim) => claim.tools);
  const admitted: Adapted[] = [];
  for (const tool of tools) {
    const reason = whyRefused(tool, [...claimed, ...admitted]);
    if (reason)
      console.warn(`Askwell refused the tool “${(tool as Partial<AdditionalTool>).name ?? ''}”: ${reason}.`);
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
  const isIn = (set: AgentAccess, name: string): boolean =>
    toolsOf(live, set).some((tool) => tool.name === name);
  const forbids = (name: string): boolean =>
    enabled !== undefined && (access === 'off' || (isIn('full', name) && !isIn(access, name)));
  const tools = access === 'off' ? [] : [...toolsOf(live, access), ...admit(live, additionalTools)];
  const claim = (host?: Host): void =>
    signal.addEventListener('abort', claimTools({ ...options, live, host, tools, forbids }));
  // Even with no host yet, as another caller may bring one.
  claim(options.modelContext);
  if (!options.modelContext && !nativeHost() && access !== 'off')
    void openTransport(transports, claim, signal);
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
