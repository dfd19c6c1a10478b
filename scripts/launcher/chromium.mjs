import { basename } from 'node:path';
import { aptInstall, hasApt } from './apt.mjs';
import { findProgram, notice, SetupError } from './programs.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const HEADLESS_SHELL = 'chromium-headless-shell';
const ADVICE = 'Install Chromium or Chrome, and put it on PATH or set ASKWELL_CHROMIUM to its path.';

/**
 * The browser that ASKWELL_CHROMIUM names, else the first on PATH.
 * @returns {string | undefined}
 */
export function findChromium() {
  const setting = process.env.ASKWELL_CHROMIUM;
  if (!setting) return NAMES.map(findProgram).find(Boolean);
  const path = findProgram(setting);
  if (!path) throw new SetupError(`ASKWELL_CHROMIUM is "${setting}", which is not a program.`);
  return path;
}

/**
 * Chromium without its windows, in which a page costs half as much. A browser that ASKWELL_CHROMIUM names wins.
 * @returns {string | undefined}
 */
export function findHeadlessShell() {
  return process.env.ASKWELL_CHROMIUM ? undefined : findProgram(HEADLESS_SHELL);
}

/**
 * Adds the headless shell to Debian's Chromium. Without it the tests only take longer.
 * @returns {Promise<void>}
 */
export async function ensureHeadlessShell() {
  if (process.env.ASKWELL_CHROMIUM || findHeadlessShell()) return;
  if (basename(findChromium() ?? '') !== 'chromium' || !hasApt()) return;
  notice(`The tests run faster in Chromium's headless shell. Installing ${HEADLESS_SHELL} with apt-get.`);
  await aptInstall(HEADLESS_SHELL);
}

/**
 * Installs Debian's Chromium where there is none.
 * @returns {Promise<void>}
 */
export async function ensureChromium() {
  if (findChromium()) return;
  if (!hasApt()) throw new SetupError(`The tests need a browser. ${ADVICE}`);

  notice('The tests need a browser, and none was found. Installing the chromium package with apt-get.');
  await aptInstall('chromium', 'fonts-liberation');
  if (!findChromium()) throw new SetupError(`apt-get could not install Chromium. ${ADVICE}`);
}
