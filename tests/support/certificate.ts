import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryDirectory, writeFiles } from './files.ts';
import { runOrThrow } from './process.ts';

// A config of its own, since not every build of OpenSSL finds one.
const CONFIG = `[req]
prompt = no
distinguished_name = name
x509_extensions = extensions
[name]
CN = Askwell tests
[extensions]
subjectAltName = DNS:localhost
`;

/** A self-signed certificate for the name `localhost`. */
export async function makeCertificate() {
  const cwd = temporaryDirectory();
  writeFiles(cwd, { config: CONFIG });
  const args = 'req -x509 -config config -newkey rsa:2048 -nodes -days 1 -keyout key -out cert';
  await runOrThrow('openssl', args.split(' '), { cwd });
  return { key: readFileSync(join(cwd, 'key')), cert: readFileSync(join(cwd, 'cert')) };
}
