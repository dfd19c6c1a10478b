/** The columns of a list that a draft has, for the builder's menus. */
import { z } from 'zod';
import { runWithContents } from '../../check/contents-apart.ts';
import { filesOnShelf, type ShelfIndex } from '../../check/file-shelf.ts';
import { LIST_FILE } from '../../fields/list/define.ts';
import { tableIn } from '../../fields/list/hold.ts';
import { UnreadableTable } from '../../fields/list/table.ts';
import { nameFault, sizeFault, tidyName } from '../../syntax/readers/files.ts';
import { digestOf, type FileFault } from '../../syntax/referred-files.ts';
import { readPosted, TEXT_REQUEST } from '../builder/saving/posted.ts';
import type { ColumnsReply } from '../builder/saving/protocol.ts';
import { notFound } from '../guard.ts';
import { copyOf, type EditorVisit } from './state.ts';

const MOST_COLUMNS = 500;
const LONGEST_EXAMPLE = 100;
const SAMPLE_ROWS = 2000;

const REQUEST = TEXT_REQUEST.extend({ list: z.string(), heading: z.string() });

function unreadable({ problem, fix }: FileFault): ColumnsReply {
  return { columns: [], rows: 0, fault: `${problem}: ${fix}.` };
}

/** In the thread for untrusted text. */
export function columnsHere({
  shelf,
  file,
  heading,
}: {
  shelf: ShelfIndex;
  file: string;
  heading: string;
}): ColumnsReply {
  const found = nameFault(file, LIST_FILE) ?? filesOnShelf(shelf)(file, LIST_FILE.maxBytes);
  if (!(found instanceof Uint8Array))
    return unreadable('size' in found ? sizeFault(found.size, LIST_FILE)! : found);
  try {
    const { headings, rows } = tableIn(digestOf(found), found, heading || undefined);
    const sample = rows.slice(0, SAMPLE_ROWS);
    const columns = headings.slice(0, MOST_COLUMNS).map((name, place) => ({
      heading: name,
      example: rows[0]?.[place]?.slice(0, LONGEST_EXAMPLE),
      variety: new Set(sample.map((cells) => cells[place])).size,
    }));
    return { columns: columns.filter((column) => column.heading), rows: rows.length };
  } catch (error) {
    if (!(error instanceof UnreadableTable)) throw error;
    return unreadable(error);
  }
}

export async function listColumns(visit: EditorVisit): Promise<Response> {
  const { list, heading } = readPosted(visit, REQUEST);
  const copy = await copyOf(visit);
  if (!copy.current) throw notFound();
  const { load, ...shelf } = await copy.shelf();
  return Response.json(
    await runWithContents(import.meta.url, columnsHere, { shelf, file: tidyName(list), heading }, load),
  );
}
