import { isRecord, type Input } from '../engine/input.ts';
import type { JsonSchema } from '../engine/keywords.ts';
import type { LiveForm } from '../island/live-form.ts';
import { toolsOf } from './basic.ts';
import { failure, type FormTool, type ToolResult } from './tool.ts';

const NO_ARGUMENTS: JsonSchema = { type: 'object', properties: {} };

/** A form's id is its handle, numbered where a page holds the same form twice. */
function byId(forms: LiveForm[]): Map<string, LiveForm> {
  const ids = new Map<string, LiveForm>();
  for (const live of forms) {
    const { handle } = live.data.form;
    let id = handle;
    for (let copy = 2; ids.has(id); copy++) id = `${handle}-${copy}`;
    ids.set(id, live);
  }
  return ids;
}

/** One schema for several forms: what each requires is left to its own validation. */
function mergeSchemas(ids: string[], schemas: JsonSchema[]): JsonSchema {
  const variants = new Map<string, JsonSchema[]>();
  for (const [key, schema] of schemas.flatMap(({ properties = {} }) => Object.entries(properties))) {
    const others = variants.get(key)?.filter((other) => JSON.stringify(other) !== JSON.stringify(schema));
    variants.set(key, [...(others ?? []), schema]);
  }
  const properties = [...variants].map(([key, anyOf]) => [key, anyOf[1] ? { anyOf } : anyOf[0]]);
  return {
    type: 'object',
    properties: {
      form_id: { type: 'string', enum: ids, description: 'The form, from list_forms.' },
      ...(Object.fromEntries(properties) as Record<string, JsonSchema>),
    },
    required: ['form_id'],
  };
}

/** Calls can overlap, and must not interleave on one form. */
const queues = new WeakMap<LiveForm, Promise<unknown>>();

function route(
  tool: FormTool,
  forms: Map<string, LiveForm>,
  input: Input,
  signal?: AbortSignal,
): Promise<ToolResult> {
  const ids = [...forms.keys()];
  const { form_id: id = ids[1] ? undefined : ids[0], ...args } = input;
  const live = forms.get(id as string);
  if (!live) {
    const cause =
      id === undefined ? 'The call is ambiguous, as this page has several forms' : 'No form has that id';
    return Promise.resolve(failure(`${cause}. Pass form_id, one of: ${ids.join(', ')}.`));
  }
  const result = Promise.resolve(queues.get(live))
    // The person may have pressed Submit just before.
    .then(() => live.pending)
    .then(() => live.uploads?.())
    .then(() => {
      // A script may have set a control without an event.
      live.update();
      if (signal?.aborted) return failure('The call was cancelled.');
      return toolsOf(live).includes(tool)
        ? tool.run(live, args, signal)
        : failure('That form does not offer this tool.');
    })
    // The browser drops the message of a thrown error.
    .catch((error: unknown) => failure(String(error)));
  queues.set(live, result);
  return result;
}

/** The page's tools. A name can be registered once, so several forms share each tool. */
export function catalogue(liveForms: LiveForm[]): WebMCP.ModelContextTool[] {
  const forms = byId(liveForms);
  const several = forms.size > 1;
  const tools = [...new Set(liveForms.flatMap(toolsOf))].map((tool): WebMCP.ModelContextTool => {
    const offering = [...forms].filter(([, live]) => toolsOf(live).includes(tool));
    const schemas = offering.map(([, live]) => tool.inputSchema?.(live) ?? NO_ARGUMENTS);
    return {
      name: tool.name,
      description: tool.description,
      annotations: tool.annotations,
      inputSchema: several
        ? mergeSchemas(
            offering.map(([id]) => id),
            schemas,
          )
        : schemas[0],
      execute: (input, options?: { signal?: AbortSignal }) =>
        route(tool, forms, isRecord(input) ? input : {}, options?.signal),
    };
  });
  if (several) {
    tools.push({
      name: 'list_forms',
      description: 'Lists the forms on this page, with the form_id that the other tools take.',
      annotations: { readOnlyHint: true },
      inputSchema: NO_ARGUMENTS,
      execute: () => ({
        success: true,
        forms: [...forms].map(([id, { data }]) => ({ form_id: id, name: data.form.name })),
      }),
    });
  }
  return tools;
}
