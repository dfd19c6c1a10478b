import type { Input } from '../engine/input.ts';
import type { JsonSchema } from '../engine/keywords.ts';
import type { Failure, LiveForm } from '../island/live-form.ts';

export type ToolResult = { success: true } | Failure;

/** A tool that acts on one form of the page. */
export interface FormTool {
  name: string;
  description: string;
  annotations: WebMCP.ToolAnnotations;
  inputSchema?(live: LiveForm): JsonSchema;
  run(live: LiveForm, args: Input, signal?: AbortSignal): ToolResult | Promise<ToolResult>;
}

export function failure(error: string): Failure {
  return { success: false, error };
}
