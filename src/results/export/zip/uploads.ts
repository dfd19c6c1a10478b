import type { FileReference } from '../../../engine/submission.ts';
import { Refusal } from '../../../errors/refusal.ts';
import { joinList, type Cell } from '../cells.ts';
import type { Entry } from '../entries.ts';
import { Paths } from './paths.ts';

/** A plain zip counts up to 65,535 entries, and the list of them stays in memory. Its size has no limit. */
export const MOST_FILES = 65_000;

export interface PackedUpload {
  id: string;
  path: string;
}

/** The uploads that a workbook's cells name. A file is in the zip only because a cell asked for its path. */
export class Uploads {
  readonly list: PackedUpload[] = [];
  readonly #paths = new Paths();
  #submissionId = '';
  /** The cells of the current submission. A host's is asked for again on each row of a repeat. */
  #cells = new Map<string, Cell>();

  cell(question: string, files: FileReference[], { reading, prefix, numbers }: Entry): Cell {
    const { id } = reading.submission;
    if (id !== this.#submissionId) this.#cells = new Map();
    this.#submissionId = id;
    const known = this.#cells.get(prefix + question);
    if (known) return known;
    if (this.list.length + files.length > MOST_FILES) {
      const advice = 'Narrow the filter, or choose fewer columns with files.';
      throw new Refusal(
        413,
        `A zip holds at most ${MOST_FILES.toLocaleString('en')} files, and this one would have more. ${advice}`,
      );
    }
    const paths = files.map((file) => {
      const path = this.#paths.add(question, [reading.number, ...numbers], file.name);
      this.list.push({ id: file.id, path });
      return path;
    });
    // A cell has one link, so that of several files opens their folder.
    const cell = {
      text: joinList(paths),
      path: paths.length > 1 ? this.#paths.folderOf(question) : paths[0]!,
    };
    this.#cells.set(prefix + question, cell);
    return cell;
  }
}
