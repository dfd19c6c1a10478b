/** The pictures of every stored version, and with a pass those of a draft. No other file of a definition is served. */
import mime from 'mime';
import { storeDown } from '../../errors/refusal.ts';
import { IMMUTABLE, PICTURE_HEADERS } from '../../render/headers.ts';
import { isPassFor, PASS_PARAMETER } from '../../services/draft-pictures.ts';
import type { Db } from '../../store/db.ts';
import { readContent } from '../../store/referred/contents.ts';
import { namesOfContent } from '../../store/referred/version-files.ts';
import { formatOf } from '../../syntax/pictures/inspect.ts';
import { isPictureName } from '../../syntax/readers/picture.ts';
import type { AppContext } from '../context.ts';
import { bestVariant, createFileCache, type CachedFile, type Content } from '../static/file-cache.ts';

const FILE_NAME = /^([\da-f]{32})\.([a-z]+)$/;

class NoSuchPicture extends Error {}

async function read(db: Db, file: string, isDraft: boolean): Promise<Content> {
  const [, digest = '', extension] = FILE_NAME.exec(file)!;
  const isOpen = isDraft || (await namesOfContent(db, digest)).some(isPictureName);
  const bytes = isOpen ? await readContent(db, digest) : undefined;
  if (!bytes || formatOf(bytes) !== extension) throw new NoSuchPicture();
  const headers = { ...PICTURE_HEADERS, 'Cache-Control': isDraft ? 'private, max-age=86400' : IMMUTABLE };
  return {
    body: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    type: mime.getType(file)!,
    headers,
  };
}

const DRAFT = 'draft ';

const caches = new WeakMap<Db, ReturnType<typeof createFileCache<string>>>();

function cached(db: Db, key: string): Promise<CachedFile> {
  if (!caches.has(db))
    caches.set(
      db,
      createFileCache((each: string) => read(db, each.replace(DRAFT, ''), each.startsWith(DRAFT))),
    );
  return caches.get(db)!.forceFetch(key);
}

function pairs(headers: string[]): [string, string][] {
  return headers.flatMap((name, index): [string, string][] =>
    index % 2 ? [] : [[name, headers[index + 1]!]],
  );
}

async function find(db: Db, file: string, pass: string | undefined): Promise<CachedFile | undefined> {
  const digest = FILE_NAME.exec(file)?.[1];
  if (!digest) return undefined;
  const isDraft = pass !== undefined && (await isPassFor(db, digest, pass));
  return cached(db, isDraft ? DRAFT + file : file).catch((error: unknown) => {
    if (error instanceof NoSuchPicture) return undefined;
    throw error;
  });
}

export async function picture(context: AppContext): Promise<Response> {
  const { req } = context;
  const { store, log } = context.env.services;
  const file = await find(store.db, req.param('file')!, req.query(PASS_PARAMETER)).catch(storeDown(log));
  if (!file) return context.notFound();
  const variant = bestVariant(file, req.header('if-none-match'), req.header('accept-encoding'));
  if (!variant) return new Response(null, { status: 304, headers: pairs(file.headers) });
  return new Response(variant.body as Uint8Array<ArrayBuffer>, { headers: pairs(variant.headers) });
}
