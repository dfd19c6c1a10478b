import { connect } from 'node:net';

const STALL_LIMIT_MS = 10_000;

export interface Load {
  /** On loopback. */
  port: number;
  connections: number;
  seconds: number;
  /** Gives the whole text of the next request. */
  request(): string | Buffer;
  /** Any other status fails the run, so that quick refusals never count as speed. */
  status: number;
}

export interface LoadResult {
  responses: number;
  perSecond: number;
  /** The share of one core that this process used. Near 1, it was the limit, and not the server. */
  generatorLoad: number;
}

/** Keeps one request in flight on each connection. Raw sockets, as an HTTP client costs more than the server. */
export async function runLoad(load: Load): Promise<LoadResult> {
  const cpuBefore = process.cpuUsage();
  const start = performance.now();
  const deadline = start + load.seconds * 1000;
  const counts = await Promise.all(Array.from({ length: load.connections }, () => drive(load, deadline)));
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(cpuBefore);
  const responses = counts.reduce((sum, count) => sum + count, 0);
  return { responses, perSecond: responses / seconds, generatorLoad: (user + system) / 1e6 / seconds };
}

/** Waits for the last answer, so that every request that was sent is counted. */
function drive({ port, request, status }: Load, deadline: number): Promise<number> {
  const statusLine = `HTTP/1.1 ${status} `;
  return new Promise((resolve, reject) => {
    let responses = 0;
    let received = '';
    const onBytes = (length: number, buffer: Uint8Array): boolean => {
      received += (buffer as Buffer).toString('latin1', 0, length);
      if (!isComplete(received)) return true;
      if (!received.startsWith(statusLine))
        socket.destroy(new Error(`Expected ${status}, got:\n${received}`));
      else {
        responses += 1;
        received = '';
        if (performance.now() < deadline) socket.write(request());
        else {
          resolve(responses);
          socket.destroy();
        }
      }
      return true;
    };
    // `onread` bypasses the stream machinery.
    const onread = { buffer: Buffer.alloc(16_384), callback: onBytes };
    const socket = connect({ host: '127.0.0.1', port, noDelay: true, onread }, () => socket.write(request()));
    const stalled = setTimeout(
      () => socket.destroy(new Error('The server stopped answering.')),
      deadline - performance.now() + STALL_LIMIT_MS,
    );
    socket.on('error', reject).on('close', () => {
      clearTimeout(stalled);
      reject(new Error('The server closed a connection.'));
    });
  });
}

function isComplete(response: string): boolean {
  const headEnd = response.indexOf('\r\n\r\n');
  if (headEnd < 0) return false;
  const length = /\r\ncontent-length: *(\d+)/i.exec(response)?.[1];
  return length ? response.length >= headEnd + 4 + Number(length) : response.endsWith('\r\n0\r\n\r\n');
}

/** `line` is a method and a path. */
export function rawRequest(line: string, headers: Record<string, string>, body?: string): string {
  const all = { Host: '127.0.0.1', ...headers, ...(body && { 'Content-Length': Buffer.byteLength(body) }) };
  const fields = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${line} HTTP/1.1\r\n${fields.join('')}\r\n${body ?? ''}`;
}
