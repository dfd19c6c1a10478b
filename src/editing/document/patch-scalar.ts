/** Changes only the words that differ in a text that is wrapped over lines or has escapes. */
import { diffWordsWithSpace } from 'diff';
import { columnOf } from './lines.ts';
import { parseEntry } from './parse.ts';
import type { Collection, Entry, Scalar, Tree } from './tree.ts';
import { EditError } from './types.ts';

const MOST_CHANGED_WORDS = 200;
const ESCAPE = /\\(?:\n[ \t]*)|\\(?:x..|u....|U........|.)/y;

/** For each offset of the text, where it is in the scalar as written. */
function placesOf({ text, style }: Scalar, raw: string): number[] {
  const isBlockScalar = style === '|' || style === '>';
  let at = isBlockScalar ? /^.*\n */.exec(raw)![0].length : style.length;
  const places: number[] = [];
  while (places.length < text.length && at < raw.length) {
    const char = text.charAt(places.length);
    ESCAPE.lastIndex = at;
    const escape = style === '"' ? ESCAPE.exec(raw)?.[0] : undefined;
    const isLayout = escape ? escape[1] === '\n' : /\s/.test(raw.charAt(at)) && !/\s/.test(char);
    if (!isLayout) places.push(at);
    at += escape?.length ?? (style === "'" && raw[at] === "'" ? 2 : 1);
  }
  while (places.length <= text.length) places.push(Math.min(at, raw.length));
  return places;
}

/** The scalar's new spelling, or undefined where it must be written afresh. */
export function patchScalar(tree: Tree, parent: Collection, entry: Entry, fresh: string): string | undefined {
  const old = entry.part as Scalar;
  const raw = tree.text.slice(old.start, old.end);
  const hasOwnEscapes = old.style === '"' && raw !== JSON.stringify(old.text);
  if (old.style === '|' || old.text === '' || !(raw.includes('\n') || hasOwnEscapes)) return undefined;
  // A text box drops the line end that `>` keeps, and then only the header need change.
  const losesEnd = /^>\d?\s/.test(raw) && !fresh.endsWith('\n');
  const changes = diffWordsWithSpace(old.text, losesEnd ? `${fresh}\n` : fresh, {
    maxEditLength: MOST_CHANGED_WORDS,
  });
  if (!changes) return undefined;
  const places = placesOf(old, raw);
  let patched = raw.slice(0, places[0]);
  let offset = 0;
  for (const { added, removed, value } of changes) {
    if (added) {
      if (old.style === '"') patched += JSON.stringify(value).slice(1, -1);
      else patched += old.style === "'" ? value.replaceAll("'", "''") : value;
      continue;
    }
    if (!removed) patched += raw.slice(places[offset], places[offset + value.length]);
    offset += value.length;
  }
  patched += raw.slice(places[offset]);
  if (losesEnd) patched = `>-${patched.slice(1)}`;
  // Only the parser can say whether the new words are safe in this style.
  try {
    const place = { offset: 0, column: columnOf(tree.text, entry.start), json: tree.format === 'json' };
    const written = tree.text.slice(entry.start, old.start) + patched;
    const { part } = parseEntry(written, parent, place);
    const isSame = part.kind === 'scalar' && part.style === old.style && part.text === fresh;
    return isSame && part.end === written.length ? patched : undefined;
  } catch (error) {
    if (error instanceof EditError) return undefined;
    throw error;
  }
}
