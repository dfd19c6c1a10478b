import type { JsonSchema } from '../../engine/keywords.ts';

/** What an agent is told about one of the owners' tools, in a Studio tab and over remote MCP alike. */
export interface Contract {
  description: string;
  inputSchema: JsonSchema;
  annotations: WebMCP.ToolAnnotations;
}

export interface OwnerFailure {
  success: false;
  error: string;
  errors?: { field: string; code: string; message: string }[];
}

export type OwnerResult = { success: true; [key: string]: unknown } | OwnerFailure;

export function takes(properties: Record<string, JsonSchema>, ...required: string[]): JsonSchema {
  return { type: 'object', properties, required, additionalProperties: false };
}

export function text(description: string, maxLength = 500): JsonSchema {
  return { type: 'string', description, maxLength };
}

export const FORM = text('The handle of a form, from list_forms.');
export const SUBMISSION = text('The id of a submission, from list_submissions.');
