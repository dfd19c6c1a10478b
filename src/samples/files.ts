import { hash, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import type { FileReference } from '../engine/submission.ts';
import { brokenFileRule, type FileField } from '../fields/file/accept.ts';
import { traitsOf } from '../fields/types.ts';
import type { Services } from '../services/services.ts';
import type { FormId } from '../store/forms.ts';

function blankPdf(): Buffer {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<<>>>>',
  ];
  let text = '%PDF-1.4\n';
  let table = 'xref\n0 4\n0000000000 65535 f \n';
  for (const [index, object] of objects.entries()) {
    table += `${String(text.length).padStart(10, '0')} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(`${text}${table}trailer\n<</Size 4/Root 1 0 R>>\nstartxref\n${text.length}\n%%EOF\n`);
}

const GREY_PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNYBQAArACrZgvkawAAAABJRU5ErkJggg==';

const SAMPLE_FILES = [
  { name: 'sample.txt', type: 'text/plain', content: Buffer.from('A sample file from Askwell.\n') },
  { name: 'sample.png', type: 'image/png', content: Buffer.from(GREY_PIXEL, 'base64') },
  { name: 'sample.pdf', type: 'application/pdf', content: blankPdf() },
].map((file) => ({ ...file, size: file.content.length }));

/** A small file that the field takes, if one can be made. A format with no signature is known by its name alone. */
export function sampleFileFor(field: FileField): (typeof SAMPLE_FILES)[number] | undefined {
  const csv = { ...SAMPLE_FILES[0]!, name: 'sample.csv', type: 'text/csv' };
  return [...SAMPLE_FILES, csv].find((file) => !brokenFileRule(field, file));
}

async function samplePictureFor(field: FileField): Promise<(typeof SAMPLE_FILES)[number] | undefined> {
  const { picture } = traitsOf(field);
  if (!picture) return undefined;
  const { name, type, text } = await picture.make(picture.sample);
  const content = Buffer.from(text);
  return { name, type, content, size: content.length };
}

/** One file that all the samples of a field share: of a kind that it accepts if there is one, else text. */
export async function storeSampleFile(
  { store, files }: Pick<Services, 'store' | 'files'>,
  form: FormId,
  field: FileField,
): Promise<FileReference> {
  const { content, ...facts } = (await samplePictureFor(field)) ?? sampleFileFor(field) ?? SAMPLE_FILES[0]!;
  const file = { id: randomUUID(), ...facts };
  await files.put(file.id, Readable.from([content]));
  await store.addUpload({ ...file, form, field: field.key, sha256: hash('sha256', content) });
  return file;
}
