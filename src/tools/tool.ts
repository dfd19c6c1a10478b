import type { Input } from '../engine/input.ts';
import type { JsonSchema } from '../engine/keywords.ts';
import type { Failure, LiveForm } from '../island/live-form.ts';

export type ToolResult = { success: true } | Failure;

export interface FocusRequest {
  /** One of these two, as the tool resolved it; neither before the confirmation dialog. */
  field?: string;
  panel?: string;
  /** The element around the form. */
  form: HTMLElement;
}

/** What a tool may ask of the page around it. */
export interface Call {
  signal?: AbortSignal;
  requestFocus: (request: FocusRequest) => Promise<unknown>;
}

/** A tool that acts on one form of the page. */
export interface FormTool {
  name: string;
  description: string;
  annotations?: WebMCP.ToolAnnotations;
  inputSchema?(live: LiveForm): JsonSchema;
  run(live: LiveForm, args: Input, call: Call): ToolResult | Promise<ToolResult>;
}

/** Tools' hints. Any result can quote an answer: in a value, a piped label, or the reason why a field is hidden. */
export const MOVES = { untrustedContentHint: true };
export const READS = { ...MOVES, readOnlyHint: true };
export const WRITES = { ...MOVES, consequentialHint: true };

export function failure(error: string, errors?: Failure['errors']): Failure {
  return { success: false, error, errors };
}

export const OFFSET: Record<string, JsonSchema> = {
  offset: {
    type: 'number',
    description: 'Where to go on in a long result: the next_offset of the last call.',
  },
};

/** Room for a form of about sixty questions in one call. */
const PORTION_CHARACTERS = 12_000;

export function startOf(offset: unknown): number {
  return typeof offset === 'object' ? 0 : Math.max(0, Math.floor(Number(offset)) || 0);
}

/** As many items from `offset` on as fit one result, and where the next call should start. */
export function portionOf<Item>(
  items: Item[],
  offset: unknown,
): [items: Item[], more: { next_offset?: number; total?: number }] {
  const start = startOf(offset);
  let end = start;
  for (let size = 0; end < items.length; end++) {
    size += JSON.stringify(items[end]).length;
    if (size > PORTION_CHARACTERS && end > start) break;
  }
  return [items.slice(start, end), end < items.length ? { next_offset: end, total: items.length } : {}];
}
