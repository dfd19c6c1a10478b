/** The id of the control for a path: `guests[1].name` under `aw` is `aw-guests-1-name`. No key has a hyphen. */
export function idOf(rootId: string, path: string): string {
  return `${rootId}-${path.replace(/]/g, '').replace(/[[.]/g, '-')}`;
}

/** The top-level key that a path starts with. */
export function topKey(path: string): string {
  return path.split(/[[.]/)[0]!;
}

/** A button's value is `verb` or `verb:argument`. */
export function parseIntent(intent: string): [verb: string, argument: string] {
  return intent.split(':') as [string, string];
}

/** `guests[1]` is instance 1 of `guests`. */
export function parseInstance(path: string): [repeat: string, index: number] {
  const start = path.lastIndexOf('[');
  return [path.slice(0, start), parseInt(path.slice(start + 1))];
}
