import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { aptInstall, hasApt } from './apt.mjs';
import { condaInstall } from './conda.mjs';
import { findProgram, notice } from './programs.mjs';

const GECKODRIVER_PREFIX = fileURLToPath(new URL('../../.cache/geckodriver', import.meta.url));

/**
 * What the tests in Firefox and WebKit run: the names to look for, and the Debian package that has it.
 * @type {Record<string, { names: string[], debian?: string }>}
 */
const PROGRAMS = {
  firefox: {
    names: ['firefox-esr', 'firefox', '/Applications/Firefox.app/Contents/MacOS/firefox'],
    debian: 'firefox-esr',
  },
  geckodriver: { names: ['geckodriver', join(GECKODRIVER_PREFIX, 'bin/geckodriver')] },
  WebKitWebDriver: { names: ['WebKitWebDriver'], debian: 'webkit2gtk-driver' },
  // WebKitGTK has no headless mode.
  Xvfb: { names: ['Xvfb'], debian: 'xvfb' },
};

/**
 * @param {string} program A key of `PROGRAMS`.
 * @returns {string | undefined}
 */
export function findBrowserProgram(program) {
  return PROGRAMS[program].names.map(findProgram).find(Boolean);
}

/** @returns {string[]} */
function missingPrograms() {
  return Object.keys(PROGRAMS).filter((program) => !findBrowserProgram(program));
}

/**
 * Installs Firefox, WebKit and their drivers where they are missing. Some systems cannot have them all,
 * so that fails the tests that need them and does not stop the others.
 * @returns {Promise<void>}
 */
export async function ensureOtherBrowsers() {
  const packages = missingPrograms().flatMap((program) => PROGRAMS[program].debian ?? []);
  if (packages.length > 0 && hasApt()) {
    notice(`The tests also run in Firefox and WebKit. Installing ${packages.join(', ')} with apt-get.`);
    // One at a time, as a name that this distribution lacks would fail them all.
    for (const name of packages) await aptInstall(name);
  }
  const micromamba = findProgram('micromamba');
  if (!findBrowserProgram('geckodriver') && micromamba) {
    notice("The tests drive Firefox with geckodriver. Installing conda-forge's into .cache/geckodriver.");
    await condaInstall(micromamba, GECKODRIVER_PREFIX, 'geckodriver');
  }
  const missing = missingPrograms();
  if (missing.length > 0) {
    notice(`The tests in tests/other-browsers will fail until these are on PATH: ${missing.join(', ')}.`);
  }
}
