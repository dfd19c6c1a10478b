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
  return Array.isArray(value) ? value : value == null ? [] : [value];
}

/** Whether anything was entered, in a value of any shape that a form has. */
export function hasContent(value: unknown, depth = 12): boolean {
  if (typeof value !== 'object' || !value) return !isBlank(value);
  return !depth || Object.values(value).some((item) => hasContent(item, depth - 1));
}

/** `guests[1].name` and `order[0]` step into lists. What follows `rating.` is a matrix row, whatever it holds. */
const STEP = /^([^.[]+)(?:\[(\d*)])?(?:\.(.+))?$/s;
const LONGEST_NAME = 999;

/** Gathers a form post into the shape of a JSON body. A name that comes again makes a list. */
export function gather(entries: Iterable<Entry>): Input {
  const blank = (): Input => Object.create(null) as Input;
  const root = blank();
  // A list is built as a record by index and closed up last, so that a large index costs nothing.
  const lists = new Map<Input, () => void>();
  for (const [name, value] of entries) {
    let holder = root;
    let key = name;
    const enter = (outer: string, inner: string, isList?: boolean): void => {
      const parent = holder;
      if (!isRecord(parent[outer])) parent[outer] = blank();
      const child = (holder = parent[outer] as Input);
      if (isList) lists.set(child, () => (parent[outer] = Object.values(child)));
      key = inner;
    };
    for (let step; name.length < LONGEST_NAME && (step = STEP.exec(key));) {
      const [, outer, index, rest] = step as unknown as [string, string, string?, string?];
      key = outer;
      if (index) enter(outer, index, true);
      if (rest) enter(key, rest);
      if (!index || !rest) break;
    }
    const earlier = holder[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else holder[key] = earlier === undefined ? value : [earlier, value];
  }
  for (const close of lists.values()) close();
  return root;
}
