import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { aptInstall, hasApt } from './apt.mjs';
import { condaInstall } from './conda.mjs';
import { findProgram, notice, SetupError } from './programs.mjs';

const ADVICE = 'Install PostgreSQL, and put initdb on PATH or set ASKWELL_POSTGRES_BIN to its folder.';
const PREFIX = fileURLToPath(new URL('../../.cache/postgres', import.meta.url));
const DEBIAN = '/usr/lib/postgresql';

/**
 * A client's package has some of the programs, but not the server.
 * @param {string} folder
 * @returns {boolean}
 */
function hasServer(folder) {
  return ['initdb', 'postgres'].every((name) => findProgram(join(folder, name)));
}

/**
 * The folder of PostgreSQL's programs: that of ASKWELL_POSTGRES_BIN, else of PATH, Debian or .cache.
 * @returns {string | undefined}
 */
function findPostgres() {
  const setting = process.env.ASKWELL_POSTGRES_BIN;
  if (setting && hasServer(setting)) return setting;
  if (setting) throw new SetupError(`ASKWELL_POSTGRES_BIN is "${setting}", which lacks initdb or postgres.`);
  const onPath = findProgram('initdb');
  return [
    ...(onPath ? [dirname(realpathSync(onPath))] : []),
    ...(existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).reverse().map((major) => join(DEBIAN, major, 'bin')),
    join(PREFIX, 'bin'),
  ].find(hasServer);
}

/**
 * Installs PostgreSQL where there is none. conda-forge's comes first, as Debian's also sets up a service.
 * @returns {Promise<string>} The folder of its programs.
 */
export async function ensurePostgres() {
  const problem = 'The tests need PostgreSQL, and it was not found.';
  const micromamba = findProgram('micromamba');
  if (!findPostgres() && micromamba) {
    notice(`${problem} Installing conda-forge's into .cache/postgres.`);
    await condaInstall(micromamba, PREFIX, 'postgresql');
  }
  if (!findPostgres() && hasApt()) {
    notice(`${problem} Installing the postgresql package with apt-get.`);
    await aptInstall('postgresql');
  }
  const folder = findPostgres();
  if (!folder) throw new SetupError(`${problem} ${ADVICE}`);
  return folder;
}
