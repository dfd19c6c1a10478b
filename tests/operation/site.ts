import { once } from 'node:events';
import { connect } from 'node:net';
import { buildSite } from '../support/site.ts';

export const operationSite = () =>
  buildSite({
    name: 'operation',
    files: {
      'content/surveys/note.yaml': 'name: Note\nfields: [{ key: note, type: text, label: Note }]\n',
      'content/surveys/photo.yaml': 'name: Photo\nfields: [{ key: scan, type: file, label: Scan }]\n',
    },
  });

export function post(server: { url: string }, answers: object, headers = {}) {
  return fetch(`${server.url}/api/v1/f/note/page`, {
    method: 'POST',
    body: JSON.stringify(answers),
    headers: { 'Content-Type': 'application/json', ...headers },
  });
}

/** Sends a post's head, and leaves its body to the test. `reply` settles when the server hangs up. */
export async function startPost(server: { port: number }, form: string, type: string, length: number) {
  const socket = connect(server.port, '127.0.0.1').setEncoding('utf8');
  let heard = '';
  socket.on('data', (text) => (heard += text)).on('error', () => undefined);
  const reply = new Promise<string>((resolve) => socket.on('close', () => resolve(heard)));
  socket.write(
    `POST /api/v1/f/${form}/page HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Type: ${type}\r\nContent-Length: ${length}\r\n\r\n`,
  );
  await once(socket, 'data');
  return { socket, reply };
}
