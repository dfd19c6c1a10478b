import { unescape } from 'node:querystring';
import { MIMEType } from 'node:util';
import { MultipartParser } from 'formidable';
import { LIMITS } from '../../engine/limits.ts';
import { tooLarge } from '../../errors/refusal.ts';
import { malformed } from './bytes.ts';

export interface BodyPart {
  name: string;
  /** Present, though perhaps empty, on a file. */
  filename?: string;
  /** Whatever is left unread is skipped when the next part is asked for. */
  content: AsyncGenerator<Uint8Array>;
}

interface Token {
  name: string;
  bytes: Buffer;
}

const PART_HEADER_BYTES = 8192;

function invalid(reason: string): Error {
  return malformed('multipart', reason);
}

/** Formidable's tokeniser, which reports a malformed part where other streaming parsers skip it. */
class Tokeniser extends MultipartParser {
  readonly tokens: Token[] = [];

  // The bytes are copied at once, because the parser writes over its look-behind buffer.
  override _handleCallback(name: string, buffer?: Buffer, start?: number, end?: number): void {
    if (buffer && start === end) return;
    this.tokens.push({ name, bytes: Buffer.from(buffer?.subarray(start, end) ?? []) });
  }
}

async function* tokenise(chunks: AsyncIterable<Uint8Array>, boundary: string): AsyncGenerator<Token> {
  const parser = new Tokeniser();
  parser.initWithBoundary(boundary);
  // Failures arrive through the callback of `write`.
  parser.on('error', () => undefined);
  for await (const chunk of chunks) {
    if (await new Promise((resolve) => parser.write(chunk, resolve))) throw invalid('a part is malformed');
    yield* parser.tokens.splice(0);
  }
}

/** Browsers send names as UTF-8, with three characters percent-encoded and backslashes as they are. */
function readDisposition(headers: string): Omit<BodyPart, 'content'> {
  const list = /(?:^|\n)content-disposition:[ \t]*form-data[ \t]*(;[^\n]*)/i.exec(headers)?.[1] ?? '';
  const { params } = new MIMEType(
    `form/data${list.replace(/[^ -~\x80-\xff]/g, '').replace(/\\(?!")/g, '\\\\')}`,
  );
  const [name, filename, encoded] = ['name', 'filename', 'filename*'].map((key) => {
    const value = params.get(key);
    if (value === null) return undefined;
    return Buffer.from(value, 'latin1')
      .toString()
      .replace(/%(22|0A|0D)/g, (escape) => unescape(escape));
  });
  if (name === undefined) throw invalid('a part has no name');
  return { name, filename: encoded ? unescape(encoded.replace(/^[^']*'[^']*'/, '')) : filename };
}

export async function* readParts(chunks: AsyncIterable<Uint8Array>, type: string): AsyncGenerator<BodyPart> {
  const boundary = /;\s*boundary="?([^";]{1,200})/i.exec(type)?.[1]?.trim();
  if (!boundary) throw invalid('the Content-Type names no boundary');
  const tokens = tokenise(chunks, boundary);
  let inContent = false;

  async function next(): Promise<Token> {
    const token = await tokens.next();
    if (token.done) throw invalid('it ends before its closing boundary');
    if (token.value.name === 'partEnd') inContent = false;
    return token.value;
  }

  async function readHeaders(): Promise<string> {
    let text = '';
    let previous = '';
    for (let token = await next(); token.name !== 'headersEnd'; token = await next()) {
      if (token.name === 'headerValue' && previous === 'headerField') text += ':';
      text += token.name === 'headerEnd' ? '\n' : token.bytes.toString('latin1');
      if (text.length > PART_HEADER_BYTES) throw tooLarge(`${PART_HEADER_BYTES} bytes in a part’s headers`);
      previous = token.name;
    }
    inContent = true;
    return text;
  }

  async function* content(): AsyncGenerator<Uint8Array> {
    for (let token = await next(); inContent; token = await next()) yield token.bytes;
  }

  async function skipContent(): Promise<void> {
    while (inContent) await next();
  }

  try {
    for (let count = 1; (await next()).name === 'partBegin'; count++) {
      if (count > LIMITS.bodyEntries) throw tooLarge(`${LIMITS.bodyEntries} values`);
      yield { ...readDisposition(await readHeaders()), content: content() };
      await skipContent();
    }
    // A request that breaks off after its closing boundary is told 400, so it must not be stored.
    await Array.fromAsync(tokens);
  } finally {
    await tokens.return(undefined);
  }
}
