export interface ClipLimits {
  /** Characters in one text. */
  text: number;
  /** Roughly, characters in the whole value. */
  total: number;
}

const PIECE_CHARACTERS = 12_000;

/** A copy within the limits: a long text ends in an ellipsis, and a long list or record loses its end. */
export function clip<Value>(value: Value, limits: ClipLimits): { value: Value; truncated?: true } {
  let room = limits.total;
  let truncated: true | undefined;

  function copy(node: unknown): unknown {
    if (typeof node === 'string') {
      const fits = node.length <= limits.text;
      if (!fits) truncated = true;
      const kept = fits ? node : `${node.slice(0, limits.text).toWellFormed()}…`;
      room -= JSON.stringify(kept).length;
      return kept;
    }
    if (typeof node !== 'object' || node === null) {
      room -= String(node).length;
      return node;
    }
    const entries: [string, unknown][] = [];
    for (const [key, child] of Object.entries(node)) {
      if (room <= 0) {
        truncated = true;
        break;
      }
      room -= key.length + 4;
      entries.push([key, copy(child)]);
    }
    return Array.isArray(node) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
  }

  return { value: copy(value) as Value, truncated };
}

/** A record within the limits, which says so itself if it was cut. */
export function clipped(record: object, limits: ClipLimits): object {
  const { value, truncated } = clip(record, limits);
  return { ...value, truncated };
}

/** One piece of a long text. It never ends inside a surrogate pair. */
export function pieceOf(whole: string, offset: unknown): [text: string, more: { next_offset?: number }] {
  const start = Math.max(0, Math.floor(Number(offset)) || 0);
  const piece = whole.slice(start, start + PIECE_CHARACTERS);
  if (start + piece.length >= whole.length) return [piece, {}];
  const text = piece.replace(/[\ud800-\udbff]$/, '');
  return [text, { next_offset: start + text.length }];
}
