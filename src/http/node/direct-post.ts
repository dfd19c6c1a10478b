import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { LIMITS } from '../../engine/limits.ts';
import type { App } from '../app.ts';
import { patienceAfter, PATIENCE_MS, tooSlow } from '../body/pace.ts';
import { problemReply, type JsonReply } from '../../errors/refusal.ts';

const INTAKE = /^\/api\/v1\/(?:submit|f\/([^/]+)\/page)\/?$/;

/** The part of a `Request` that the intake reads of a JSON post whose length is declared. */
function asRequest({ url = '', headers }: IncomingMessage, body: Buffer): Request {
  const get = (name: string): unknown => headers[name] ?? null;
  const parts = {
    url: `http://localhost${url}`,
    headers: { get, has: (name: string) => name in headers },
    received: body,
  };
  return parts as unknown as Request;
}

function send(response: ServerResponse, { status, headers, body }: JsonReply): void {
  headers['Content-Length'] = String(Buffer.byteLength(body));
  response.writeHead(status, headers).end(body);
}

/** Calls `take` with the whole body, or refuses one that is too slow. */
function receive(request: IncomingMessage, response: ServerResponse, take: (body: Buffer) => void): void {
  const chunks: Buffer[] = [];
  let missing = Number(request.headers['content-length']);
  let patience = PATIENCE_MS;
  let since = performance.now();
  const refuse = (): void => {
    request.removeAllListeners('data').removeAllListeners('end');
    if (!response.destroyed) send(response, problemReply(tooSlow()));
  };
  let timer = setTimeout(refuse, patience);
  request.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    if ((missing -= chunk.length) === 0) return;
    patience = patienceAfter(patience, performance.now() - since, chunk.length);
    since = performance.now();
    clearTimeout(timer);
    timer = setTimeout(refuse, patience);
  });
  request.on('end', () => {
    clearTimeout(timer);
    take(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks));
  });
}

/**
 * Hands an ordinary JSON submission to the intake with no router and no web streams, which is an eighth
 * of its cost. Says whether it took the request; anything unusual is left to the app. `path` has no base.
 */
export function postDirectly(
  app: App,
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
): boolean {
  const { method, headers, socket } = request;
  const length = Number(headers['content-length']);
  const isOrdinary =
    method === 'POST' && headers['content-type'] === 'application/json' && length <= LIMITS.bodyBytes;
  const match = isOrdinary && INTAKE.exec(path);
  if (!match) return false;
  const take = (body: Buffer): void => {
    const connection = { address: socket.remoteAddress ?? '' };
    void app
      .submitJson(asRequest(request, body), connection, match[1] && unescape(match[1]))
      .then((reply) => send(response, reply));
  };
  // By then a body that came with its head has been parsed, and needs neither listeners nor a timer.
  process.nextTick(() => {
    if (length > 0 && request.readableLength === length) take(request.read() as Buffer);
    else receive(request, response, take);
  });
  return true;
}
