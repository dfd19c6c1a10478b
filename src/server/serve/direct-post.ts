import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { LIMITS } from '../../engine/limits.ts';
import type { App } from '../app.ts';

const INTAKE = /^\/api\/v1\/(?:submit|f\/([^/]+)\/page)\/?$/;

/** The part of a `Request` that the intake reads of a JSON post whose length is declared. */
function asRequest({ url = '', headers }: IncomingMessage, body: Buffer): Request {
  const get = (name: string): unknown => headers[name] ?? null;
  const parts = {
    url: `http://localhost${url}`,
    headers: { get, has: (name: string) => name in headers },
    arrayBuffer: () => body,
  };
  return parts as unknown as Request;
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
  const isOrdinary =
    method === 'POST' &&
    headers['content-type'] === 'application/json' &&
    Number(headers['content-length']) <= LIMITS.bodyBytes;
  const match = isOrdinary && INTAKE.exec(path);
  if (!match) return false;
  const chunks: Buffer[] = [];
  request.on('data', (chunk: Buffer) => chunks.push(chunk));
  request.on('end', () => {
    const body = chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks);
    void app
      .submitJson(
        asRequest(request, body),
        { address: socket.remoteAddress ?? '' },
        match[1] && unescape(match[1]),
      )
      .then((reply) => {
        reply.headers['Content-Length'] = String(Buffer.byteLength(reply.body));
        response.writeHead(reply.status, reply.headers).end(reply.body);
      });
  });
  return true;
}
