import { makeZip } from 'client-zip';
import { Refusal } from '../../../errors/refusal.ts';
import { counted } from '../../../i18n/counted.ts';
import { cleanFileName } from '../../../store/files/file-name.ts';
import { isMissingFile } from '../../../store/files/storage.ts';
import { handleIn } from '../../../store/forms.ts';
import type { Chunks, ExportJob } from '../job.ts';
import { fillWorkbook } from '../workbook.ts';
import { WorkbookWriter } from '../xlsx/writer.ts';
import { Uploads, type PackedUpload } from './uploads.ts';

const MISSING_LIST = 'missing-files.txt';

interface Member {
  name: string;
  input: AsyncIterable<Uint8Array> | string;
}

/** Storage that fails is not a file that is gone: a zip without any of its files would pass for whole. */
async function openUpload(
  job: ExportJob,
  { id, path }: PackedUpload,
): Promise<ReadableStream<Uint8Array> | undefined> {
  try {
    return await job.files!.open(id);
  } catch (cause) {
    if (isMissingFile(cause)) return undefined;
    throw new Error(`${path} cannot be read from storage: ${(cause as Error).message}`, { cause });
  }
}

/** Each file is opened when its turn comes. */
async function* membersOf(
  job: ExportJob,
  workbook: WorkbookWriter,
  uploads: PackedUpload[],
): AsyncGenerator<Member> {
  yield { name: cleanFileName(`${handleIn(job.form).replaceAll('/', '-')}.xlsx`), input: workbook.read() };
  const missing: string[] = [];
  for (const upload of uploads) {
    const content = (await openUpload(job, upload))?.values();
    try {
      if (content) yield { name: upload.path, input: content };
      else missing.push(upload.path);
    } finally {
      // Closes the file of a download that was given up.
      await content?.return?.().catch(() => undefined);
    }
  }
  if (missing.length === 0) return;
  const summary = `The workbook names ${counted(missing.length, 'file')} that storage no longer has`;
  job.onWarning?.(`${summary}. See ${MISSING_LIST} in the zip.`);
  yield { name: MISSING_LIST, input: [`${summary}:`, '', ...missing, ''].join('\r\n') };
}

/** The workbook, and the uploads that its cells name. Nothing is compressed, as nearly all of it already is. */
export async function* exportZip(job: ExportJob): Chunks {
  if (job.partials)
    throw new Refusal(400, 'The files of unfinished answers are not exported. Export a workbook.');
  const writer = new WorkbookWriter();
  const uploads = new Uploads();
  const members = membersOf(job, writer, uploads.list);
  try {
    await fillWorkbook(writer, job, { fileCell: (...cell) => uploads.cell(...cell) });
    // The library cancels by throwing into its source, which would hide the cause of a failure.
    yield* makeZip(members).values({ preventCancel: true });
  } finally {
    await members.return(undefined);
    await writer.close();
  }
}
