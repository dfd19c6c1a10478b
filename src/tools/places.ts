/** What the tools add on a form with a `limit` or a `capacity`. Other forms' scripts leave it out. */
import type { Fault } from '../engine/faults.ts';
import { vacancyOf, type Vacancies } from '../engine/vacancies.ts';
import type { FormTool, ToolResult } from './tool.ts';

/** A field as `describe_form` or `explain_field` gives it. */
interface Described {
  key?: string;
  field?: string;
  options?: { value: string; available?: boolean }[];
  fields?: Described[];
}

type Result = ToolResult & Described & { errors?: (Fault & { options?: string[] })[] };

function isBarred(places: Vacancies, path: string, value: string): boolean {
  const vacancy = vacancyOf(places, path, value);
  return !places.waitlist && vacancy?.left === 0 && !vacancy.held;
}

function withCounts(places: Vacancies, described: Described, path: string): Described {
  const options = described.options?.map((option) => {
    const vacancy = vacancyOf(places, path, option.value);
    if (!vacancy) return option;
    const { capacity, left, waiting, held } = vacancy;
    const available = isBarred(places, path, option.value) ? false : option.available;
    return { ...option, capacity, left, full: left === 0, waiting: waiting || undefined, held, available };
  });
  const fields = described.fields?.map((field) =>
    withCounts(places, field, (path && `${path}.`) + field.key!),
  );
  return { ...described, options, fields };
}

/** A long list of options is left to the tools that page it. */
const MOST_LISTED = 50;

function summaryOf({ options, ...rest }: Vacancies): object {
  const isLong = options.length > MOST_LISTED;
  return {
    ...rest,
    options: isLong ? undefined : options,
    total_options: isLong ? options.length : undefined,
  };
}

const ADDITIONS: Record<string, (result: Result, places: Vacancies) => object> = {
  describe_form: (result, places) => ({
    ...withCounts(places, result, ''),
    places: { ...places, options: undefined },
  }),
  explain_field: (result, places) => withCounts(places, result, result.field!),
  get_form_summary: (result, places) => ({ ...result, places: summaryOf(places) }),
  validate_form_completeness: (result) => result,
};

/** An error lists the options to choose from, and a full one is not among them. */
function withOpenOptions(result: Result, places: Vacancies): object {
  const errors = result.errors?.map((error) => ({
    ...error,
    options: error.options?.filter((value) => !isBarred(places, error.field, value)),
  }));
  return { ...result, errors, places: summaryOf(places) };
}

export function withPlaces(tool: FormTool): FormTool {
  const add = Object.hasOwn(ADDITIONS, tool.name) ? ADDITIONS[tool.name] : undefined;
  const isWrite = ['set_field_value', 'apply_prefill'].includes(tool.name);
  if (!add && !isWrite && tool.name !== 'submit_form') return tool;
  return {
    ...tool,
    async run(live, args, call) {
      if (add || isWrite) await live.places?.refresh();
      const result = (await tool.run(live, args, call)) as Result;
      const places = live.places?.current;
      const position = live.sent?.position;
      if (result.success && position && tool.name === 'submit_form') return { ...result, position };
      if (!places || live.sent) return result;
      return (result.success ? (add?.(result, places) ?? result) : withOpenOptions(result, places)) as Result;
    },
  };
}
