import { isRecord, type Input } from '../engine/input.ts';
import type { JsonSchema } from '../engine/keywords.ts';
import type { LiveForm } from '../island/live-form.ts';
import { failure, type FocusRequest, type FormTool, type ToolResult } from './tool.ts';

export interface Hooks {
  /** Awaited before each consequential tool. `false`, or a throw, refuses the call. */
  onRequestApproval?(request: { name: string; args: Input }): unknown;
  /** Awaited before a tool moves the focus, so that the site can open the tab or drawer that holds the form. */
  onFocusRequest?(request: FocusRequest): unknown;
}

/** One form's part in the page's tools. */
export interface FormOffer {
  live: LiveForm;
  tools: Map<string, FormTool>;
  hooks: Hooks[];
}

const NO_ARGUMENTS: JsonSchema = { type: 'object', properties: {} };

/** One schema for several forms: what each requires is left to its own validation. */
function mergeSchemas(ids: string[], schemas: JsonSchema[]): JsonSchema {
  const variants = new Map<string, JsonSchema[]>();
  for (const [key, schema] of schemas.flatMap(({ properties = {} }) => Object.entries(properties))) {
    const others = variants.get(key)?.filter((other) => JSON.stringify(other) !== JSON.stringify(schema));
    variants.set(key, [...(others ?? []), schema]);
  }
  const properties = [...variants].map(([key, anyOf]) => [key, anyOf.length > 1 ? { anyOf } : anyOf[0]]);
  const shared = schemas[0]!.required?.filter((key) =>
    schemas.every(({ required }) => required?.includes(key)),
  );
  return {
    type: 'object',
    properties: {
      form_id: { type: 'string', enum: ids, description: 'The form, from list_forms.' },
      ...(Object.fromEntries(properties) as Record<string, JsonSchema>),
    },
    required: ['form_id', ...(shared ?? [])],
  };
}

async function isApproved({ hooks }: FormOffer, name: string, args: Input): Promise<boolean> {
  try {
    for (const each of hooks) if ((await each.onRequestApproval?.({ name, args })) === false) return false;
    return true;
  } catch {
    return false;
  }
}

async function run(offer: FormOffer, tool: FormTool, args: Input, signal?: AbortSignal): Promise<ToolResult> {
  const { live, hooks } = offer;
  if (tool.annotations?.consequentialHint) {
    if (!(await isApproved(offer, tool.name, args))) return failure('The page did not approve this call.');
    // The person may have pressed Submit, or chosen a file, just before.
    await live.pending;
    await live.settle?.();
  }
  if (signal?.aborted || live.signal.aborted) return failure('The call was cancelled.');
  // A script may have set a control without an event.
  live.update();
  if (live.linkFault) return failure(live.linkFault.message, [live.linkFault]);
  const requestFocus = (request: FocusRequest): Promise<unknown> =>
    Promise.all(hooks.map((each) => each.onFocusRequest?.(request)));
  return tool.run(live, args, { signal, requestFocus });
}

async function route(
  name: string,
  offers: Map<string, FormOffer>,
  input: Input,
  signal?: AbortSignal,
): Promise<ToolResult> {
  const ids = [...offers.keys()];
  const { form_id: id = ids.length > 1 ? undefined : ids[0], ...args } = input;
  const offer = offers.get(id as string);
  if (!offer) {
    const cause =
      id === undefined ? 'The call is ambiguous, as this page has several forms' : 'No form has that id';
    return failure(`${cause}. Pass form_id, one of: ${ids.join(', ')}.`);
  }
  const tool = offer.tools.get(name);
  if (!tool) return failure('That form does not offer this tool.');
  // Calls can overlap. Writes take turns, while a read need not wait for a dialog to close.
  const isRead = tool.annotations?.readOnlyHint;
  const result = Promise.resolve(isRead ? undefined : offer.live.toolQueue)
    .then(() => run(offer, tool, args, signal))
    // The browser drops the message of a thrown error.
    .catch((error: unknown) => failure(error instanceof Error ? error.message : String(error)));
  if (!isRead) offer.live.toolQueue = result;
  return result;
}

/** The page's tools, given its forms by id. A name can be registered once, so several forms share each tool. */
export function pageTools(offers: Map<string, FormOffer>): WebMCP.ModelContextTool[] {
  const all = [...offers];
  const hasSeveralForms = offers.size > 1;
  const tools = [...new Map(all.flatMap(([, offer]) => [...offer.tools])).values()];
  const listed = tools.map(({ name, description, annotations }): WebMCP.ModelContextTool => {
    const offering = all.filter(([, offer]) => offer.tools.has(name));
    const ids = offering.map(([id]) => id);
    const schemas = offering.map(
      ([, { live, tools: own }]) => own.get(name)!.inputSchema?.(live) ?? NO_ARGUMENTS,
    );
    return {
      name,
      description,
      annotations,
      inputSchema: hasSeveralForms ? mergeSchemas(ids, schemas) : schemas[0],
      execute: (input, options?: { signal?: AbortSignal }) =>
        route(name, offers, isRecord(input) ? input : {}, options?.signal),
    };
  });
  if (hasSeveralForms || tools.some(({ name }) => name === 'get_form_summary')) {
    listed.push({
      name: 'list_forms',
      description:
        'Lists the forms on this page, with the form_id that the other tools take when there are several.',
      annotations: { readOnlyHint: true },
      inputSchema: NO_ARGUMENTS,
      execute: () => ({
        success: true,
        forms: all.map(([id, { live }]) => ({
          form_id: id,
          name: live.data.form.name,
          submitted: !!live.sent,
        })),
      }),
    });
  }
  return listed;
}
