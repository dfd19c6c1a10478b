/** `askwell/webmcp`: a form's tools, on a site's own terms. */
import type { AgentAccess } from '../engine/form.ts';
import { isRecord, type Input } from '../engine/input.ts';
import type { JsonSchema } from '../engine/keywords.ts';
import type { Answers } from '../engine/submission.ts';
import type { Hooks } from '../tools/catalogue.ts';
import { TOOL_SETS } from '../tools/sets.ts';
import type { FormTool } from '../tools/tool.ts';
import type { FormElement, LiveForm } from './live-form.ts';
import { claimTools, nativeHost, type Host } from './webmcp.ts';

export type { Host as ModelContextHost };
export type { FocusRequest } from '../tools/tool.ts';

export interface AdditionalTool {
  name: string;
  description: string;
  inputSchema?: object;
  /** With `consequentialHint`, the call waits for `onRequestApproval`. */
  annotations?: WebMCP.ToolAnnotations;
  /** An object is the result, with `success: true` unless it says otherwise. A throw is a failure. */
  execute(args: Input, context: { form: HTMLElement; answers: Answers; signal?: AbortSignal }): unknown;
}

/** A host of its own, such as a bridge to an extension. `close` is called at clean-up. */
export type Transport = () =>
  | (Host & { close?(): unknown })
  | undefined
  | null
  | Promise<(Host & { close?(): unknown }) | undefined | null>;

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

/** The additional tools that each form has, by name, with how many owners hold each. */
const taken = new WeakMap<LiveForm, Map<string, { tool: AdditionalTool; owners: number }>>();

function adapt(tool: AdditionalTool): FormTool {
  const { name, description, annotations, inputSchema } = tool;
  return {
    name,
    description,
    annotations,
    inputSchema: inputSchema && (() => inputSchema as JsonSchema),
    async run({ root, verdict }, args, { signal }) {
      const result = await tool.execute(args, { form: root, answers: verdict.answers, signal });
      return { success: true, ...(isRecord(result) ? result : { result }) };
    },
  };
}

/** A refused tool is left out with a warning, so that the form keeps the rest. */
function admit(live: LiveForm, tools: AdditionalTool[], stop: AbortSignal): FormTool[] {
  const names = taken.get(live) ?? new Map<string, { tool: AdditionalTool; owners: number }>();
  taken.set(live, names);
  return tools.flatMap((tool) => {
    const { name } = tool;
    const held = names.get(name) ?? { tool, owners: 0 };
    const reason = [
      !/^[\w.-]{1,128}$/.test(name) && 'it may have only letters, digits, _, . and -',
      (name === 'list_forms' || TOOL_SETS.full.some((each) => each.name === name)) && 'it is reserved',
      held.tool !== tool && 'another tool has it',
    ].find(Boolean);
    if (reason) {
      console.warn(`Askwell refused the tool name “${name}”: ${reason}.`);
      return [];
    }
    held.owners++;
    names.set(name, held);
    stop.addEventListener('abort', () => --held.owners || names.delete(name));
    return adapt(tool);
  });
}

async function openTransport(
  transports: Transport[],
  use: (host: Host) => void,
  stop: AbortSignal,
): Promise<void> {
  for (const open of transports) {
    try {
      const opening = open();
      const host = opening instanceof Promise ? await opening : opening;
      if (!host) continue;
      if (stop.aborted) return void host.close?.();
      use(host);
      return stop.addEventListener('abort', () => host.close?.());
    } catch (error) {
      console.warn('A transport for Askwell’s tools failed:', error);
    }
  }
}

function start(live: LiveForm, options: FormToolOptions, stop: AbortController): void {
  const { signal } = stop;
  const access = accessOf(live, options.enabled);
  if (signal.aborted || (access === 'off' && options.enabled === undefined)) return;
  live.signal.addEventListener('abort', () => stop.abort());
  const use = (host: Host): void => {
    const veto = access === 'off';
    const tools = veto ? [] : [...TOOL_SETS[access], ...admit(live, options.additionalTools ?? [], signal)];
    signal.addEventListener('abort', claimTools(host, { ...options, live, tools, veto }));
  };
  const host = options.modelContext ?? nativeHost();
  if (host) use(host);
  else if (access !== 'off') void openTransport(options.transports ?? [], use, signal);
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
