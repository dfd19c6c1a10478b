import { Ajv, type ErrorObject } from 'ajv';
import type { Reach } from '../../catalogue/reach.ts';
import { isRecord, type Input } from '../../engine/input.ts';
import type { JsonSchema } from '../../engine/keywords.ts';
import { own } from '../../engine/submission.ts';
import type { Contract, OwnerFailure } from '../contracts/contract.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';

/** Whoever calls, a tool reaches one workspace, or some of its forms. */
export interface ToolContext extends Reach {
  services: Services;
  /** The caller has `save_draft`. */
  maySaveDrafts?: boolean;
}

type Errors = NonNullable<OwnerFailure['errors']>;

const MOST_ERRORS = 20;
const DEEPEST = 32;

/** Arguments that the agent can correct. */
export class BadArguments extends Error {
  readonly errors: Errors;

  constructor(errors: Errors, lead = 'The arguments need correcting.') {
    super(`${lead} ${errors[0]!.message}`);
    this.errors = errors.slice(0, MOST_ERRORS);
  }
}

// Agents often quote a number, or leave one unquoted where text is due.
const ajv = new Ajv({ allErrors: true, coerceTypes: true, ownProperties: true });

function explain(schema: JsonSchema, error: ErrorObject): Errors[number] {
  const { keyword, instancePath, params, message } = error;
  const { missingProperty, additionalProperty, allowedValues } = params as {
    missingProperty?: string;
    additionalProperty?: string;
    allowedValues?: string[];
  };
  const path = instancePath
    .slice(1)
    .replace(/\/(\d+)/g, '[$1]')
    .replaceAll('/', '.');
  const field = (missingProperty ?? additionalProperty ?? path).slice(0, 100);
  const known = Object.keys(schema.properties!).join(', ') || 'none';
  const problem = {
    required: 'is required',
    additionalProperties: `is not an argument of this tool, which takes ${known}`,
    enum: `must be one of ${allowedValues?.join(', ') ?? ''}`,
    multipleOf: 'must be a whole number',
  }[keyword];
  return { field, code: keyword, message: `“${field}” ${problem ?? message!.replace('NOT', 'not')}.` };
}

function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((each) => nestsWithin(each, depth - 1));
}

/** The arguments as the contract states them. `null` and blank text count as not given. */
export function checkArguments({ inputSchema }: Contract, given: unknown = {}): Input {
  if (!isRecord(given)) throw new Refusal(400, 'The arguments must be an object.');
  if (!nestsWithin(given, DEEPEST))
    throw new Refusal(400, `The arguments nest deeper than ${DEEPEST} levels.`);
  const tidied = Object.entries(given).map(([key, value]): [string, unknown] => {
    if (typeof value !== 'string') return [key, value];
    return [key, own(inputSchema.properties, key)?.enum ? value.trim().toLowerCase() : value.trim()];
  });
  const args = Object.fromEntries(tidied.filter(([, value]) => value !== null && value !== ''));
  const validate = ajv.compile(inputSchema);
  if (validate(args)) return args;
  throw new BadArguments(validate.errors!.slice(0, MOST_ERRORS).map((error) => explain(inputSchema, error)));
}

/** A thrown error would reach a browser's agent without its message, so each becomes a result. */
export async function orFailure<Result>(
  { log }: Services,
  work: () => Result | Promise<Result>,
): Promise<Result | OwnerFailure> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof BadArguments) return { success: false, error: error.message, errors: error.errors };
    if (error instanceof Refusal) return { success: false, error: error.message };
    log.error({ err: error }, 'A tool failed');
    return { success: false, error: 'The server failed; its log has the cause.' };
  }
}
