import { promisify } from 'node:util';
import { constants, crc32, deflateRaw } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { Spool, type Piece } from '../spool.ts';

interface PackedFile {
  header: ZipInputFile;
  pieces: Piece[];
}

const DEFLATE = 8;
/** An empty last block, which ends a deflate stream. */
const END = [3, 0];

const deflate = promisify(deflateRaw);

/** A ZIP file whose files can grow in turns. Each addition is compressed by itself, off the main thread. */
export class Archive {
  readonly #spool = new Spool();
  readonly #files = new Map<string, PackedFile>();

  /** One call at a time. */
  async append(filename: string, text: string): Promise<void> {
    const file = this.#files.get(filename) ?? {
      header: { filename, compression: DEFLATE, size: 0, crc: 0 },
      pieces: [],
    };
    this.#files.set(filename, file);
    const bytes = Buffer.from(text);
    file.header.size += bytes.length;
    file.header.crc = crc32(bytes, file.header.crc);
    // This flush ends on a whole byte and leaves the stream open, so the pieces can be joined.
    const compressed = await deflate(bytes, { finishFlush: constants.Z_SYNC_FLUSH, level: 3 });
    file.pieces.push(await this.#spool.keep(compressed));
  }

  async *read(): AsyncGenerator<Uint8Array> {
    const ready: Uint8Array[] = [];
    const zip = new Zip((error, chunk) => {
      if (error) throw error;
      ready.push(chunk);
    });
    for (const { header, pieces } of this.#files.values()) {
      zip.add(header);
      for (const piece of pieces) {
        header.ondata!(null, await piece(), false);
        yield* ready.splice(0);
      }
      header.ondata!(null, Uint8Array.from(END), true);
    }
    zip.end();
    yield* ready;
  }

  close(): Promise<void> {
    return this.#spool.close();
  }
}
