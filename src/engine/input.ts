/** Answers as they were sent or typed, before any reading, so that an error can show them again. */
export type Input = Record<string, unknown>;

/** A control's name and value, as a form post has them. */
export type Entry = [name: string, value: unknown];

export function isRecord(value: unknown): value is Input {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isBlank(value: unknown): boolean {
  return value == null || (typeof value === 'string' && !value.trim());
}

export function listOf(value: unknown): unknown[] {
  return value == null ? [] : [value].flat();
}

/** Gathers a form post into the shape of a JSON body. A name that comes again makes a list. */
export function gather(entries: Iterable<Entry>): Input {
  const input = Object.create(null) as Input;
  for (const [name, value] of entries) {
    const key = name.replace(/\[]$/, '');
    const earlier = input[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else input[key] = earlier === undefined ? value : [earlier, value];
  }
  return input;
}
