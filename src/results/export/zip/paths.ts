import { cleanFileName } from '../../../store/files/file-name.ts';

/** Windows opens no path over 260 characters, and the folder that it is unpacked in counts too. */
const LONGEST = { stem: 60, folder: 60 };
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;
/** What some system forbids in a name, what means something in a link, and the mark between paths in a cell. */
const UNSAFE = /[<>:"|?*#%;\p{NChar}]/gu;

function cut(text: string, most: number): string {
  return Array.from(text).slice(0, most).join('');
}

/** The first of `wanted(1)`, `wanted(2)` and so on that is free, even where letter case counts for nothing. */
function claim(taken: Set<string>, wanted: (copy: number) => string): string {
  for (let copy = 1; ; copy++) {
    const name = wanted(copy);
    const folded = name.toUpperCase().toLowerCase();
    if (taken.has(folded)) continue;
    taken.add(folded);
    return name;
  }
}

/** Names the files of one zip: `files/<question>/<numbers>-<the sender's name>`. No two names are alike. */
export class Paths {
  readonly #folders = new Map<string, string>();
  readonly #taken = new Set<string>();

  folderOf(question: string): string {
    const name = cut(question, LONGEST.folder).replace(DEVICE, '$1_').replace(/\.$/, '');
    const folder =
      this.#folders.get(question) ??
      claim(this.#taken, (copy) => `files/${name}${copy > 1 ? `-${copy}` : ''}`);
    this.#folders.set(question, folder);
    return folder;
  }

  /** `numbers` are those of the submission, and of each entry on the way to the answer. */
  add(question: string, [first, ...entries]: number[], sent: string): string {
    const name = cleanFileName(sent)
      .replace(UNSAFE, '_')
      .replace(/[.\s]+$/, '');
    const extension = /(\.\w{1,10}){1,2}$/.exec(name)?.[0] ?? '';
    const stem = cut(name.slice(0, name.length - extension.length), LONGEST.stem).replace(/[.\s]+$/, '');
    // Zeros keep a folder in the order of the rows.
    const start = [`${this.folderOf(question)}/${String(first).padStart(4, '0')}`, ...entries, stem].join(
      '-',
    );
    return claim(this.#taken, (copy) => start + (copy > 1 ? ` (${copy})` : '') + extension);
  }
}
