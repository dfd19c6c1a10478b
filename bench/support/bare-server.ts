// The baselines: the least that a Node server can do with a JSON POST, or with a GET of the file that is
// its argument. Prints its port.
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

const takeJson: RequestListener = (request, response) => {
  const chunks: Buffer[] = [];
  request.on('data', (chunk: Buffer) => chunks.push(chunk));
  request.on('end', () => {
    JSON.parse(Buffer.concat(chunks).toString());
    const body = JSON.stringify({ ok: true });
    response.writeHead(201, { 'content-type': 'application/json', 'content-length': body.length }).end(body);
  });
};

function sendPage(body: Buffer): RequestListener {
  const headers = { 'content-type': 'text/html', 'content-encoding': 'br', 'content-length': body.length };
  return (_, response) => response.writeHead(200, headers).end(body);
}

const page = process.argv[2];
const server = createServer(page ? sendPage(readFileSync(page)) : takeJson);
server.listen(0, '127.0.0.1', () => console.log((server.address() as AddressInfo).port));
