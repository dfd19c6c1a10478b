import { connect, type Socket } from 'node:net';

export const TYPES = {
  json: 'application/json',
  urlencoded: 'application/x-www-form-urlencoded',
  multipart: 'multipart/form-data; boundary=B',
};

export type Encoding = keyof typeof TYPES;
export const ENCODINGS = Object.keys(TYPES) as Encoding[];

export const partHead = (name: string, filename?: string) =>
  `--B\r\nContent-Disposition: form-data; name="${name}"${filename === undefined ? '' : `; filename="${filename}"`}\r\n\r\n`;

/** Names and values go as they are, with no escaping. A third item is a file's name. */
export function encode(encoding: Exclude<Encoding, 'json'>, entries: (readonly [string, string, string?])[]) {
  if (encoding === 'urlencoded') return entries.map(([name, value]) => `${name}=${value}`).join('&');
  return `${entries.map(([name, value, filename]) => `${partHead(name, filename)}${value}\r\n`).join('')}--B--\r\n`;
}

/** Posts on a bare socket, since `fetch` sends only whole requests. Gives the status, or 0 if none came. */
export function postRaw(port: number, path: string, headers: string[], write: (socket: Socket) => unknown) {
  const socket = connect(port, '127.0.0.1');
  socket.write([`POST ${path} HTTP/1.1`, `Host: 127.0.0.1:${port}`, ...headers, '\r\n'].join('\r\n'));
  write(socket);
  return new Promise<number>((resolve) => {
    socket.once('data', (reply) => resolve(Number(String(reply).split(' ')[1])));
    socket.on('error', () => resolve(0)).on('close', () => resolve(0));
  }).finally(() => socket.destroy());
}
