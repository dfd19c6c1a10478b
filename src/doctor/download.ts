import { isWebAddress } from './address.ts';

const MAX_MEGABYTES = 5;
const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Download {
  /** Where the redirects ended. */
  url: URL;
  redirects: { status: number; to: URL }[];
  status: number;
  headers: Headers;
  /** The media type, without its parameters. */
  type: string;
  text: string;
}

async function readText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_MEGABYTES * 1e6) throw new Error(`it is over the limit of ${MAX_MEGABYTES} MB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

async function follow(start: URL, accept: string, signal: AbortSignal): Promise<Download> {
  const redirects: Download['redirects'] = [];
  let url = start;
  while (redirects.length <= MAX_REDIRECTS) {
    const response = await fetch(url, { redirect: 'manual', headers: { accept }, signal });
    const { status, headers } = response;
    const location = headers.get('location');
    if (!REDIRECTS.includes(status) || location === null) {
      const type = (headers.get('content-type') ?? '').split(';')[0]!.trim().toLowerCase();
      return { url, redirects, status, headers, type, text: await readText(response) };
    }
    await response.body?.cancel();
    const to = URL.parse(location, url);
    if (!to || !isWebAddress(to)) throw new Error(`it redirects to ${location}, which is not a web page`);
    redirects.push({ status, to });
    url = to;
  }
  throw new Error(`it redirects more than ${MAX_REDIRECTS} times`);
}

/** One time limit covers the redirects and the body. A failure gives its reason, to follow a colon. */
export async function download(
  url: URL,
  accept: string,
  seconds: number,
): Promise<Download | { reason: string }> {
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  try {
    return await follow(url, accept, signal);
  } catch (error) {
    if (signal.aborted) return { reason: `it did not answer in full within ${seconds} s` };
    // `fetch` says only "fetch failed". A host with several addresses has a code but no message.
    const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    return { reason: message.trim() || String(code) };
  }
}
