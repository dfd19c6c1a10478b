import { aptInstall, hasApt } from './apt.mjs';
import { findProgram, notice } from './programs.mjs';

/**
 * Programs that share no code with Askwell, with which the tests read its exports and check its statistics:
 * the names to look for, and the Debian package that has it.
 * @type {Record<string, { names: string[], debian: string }>}
 */
const READERS = {
  pspp: { names: ['pspp'], debian: 'pspp' },
  // `soffice` comes with any part of LibreOffice, but opens a workbook only with Calc.
  soffice: {
    names: ['soffice', '/Applications/LibreOffice.app/Contents/MacOS/soffice'],
    debian: 'libreoffice-calc-nogui',
  },
  unzip: { names: ['unzip'], debian: 'unzip' },
  Rscript: { names: ['Rscript'], debian: 'r-base-core' },
};

/**
 * @param {string} reader A key of `READERS`.
 * @returns {string | undefined}
 */
function findReader(reader) {
  return READERS[reader].names.map(findProgram).find(Boolean);
}

/** @returns {string[]} */
function missingReaders() {
  return Object.keys(READERS).filter((reader) => !findReader(reader));
}

/**
 * The path of a reader, for a test that must fail without it.
 * @param {string} reader A key of `READERS`.
 * @returns {string}
 */
export function outsideReader(reader) {
  const path = findReader(reader);
  if (path) return path;
  throw new Error(`This test needs ${reader} on PATH. Debian's package is ${READERS[reader].debian}.`);
}

/**
 * Installs those that are missing. One that cannot be had fails the tests that need it, and no others.
 * @returns {Promise<void>}
 */
export async function ensureOutsideReaders() {
  const packages = missingReaders().map((reader) => READERS[reader].debian);
  if (packages.length > 0 && hasApt()) {
    notice(`The tests check results with other programs. Installing ${packages.join(', ')} with apt-get.`);
    // One at a time, as a name that this distribution lacks would fail them all.
    for (const name of packages) await aptInstall(name);
  }
  const missing = missingReaders();
  if (missing.length > 0) notice(`Some tests will fail until these are on PATH: ${missing.join(', ')}.`);
}
