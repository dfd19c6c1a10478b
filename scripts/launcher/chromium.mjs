import { findProgram, notice, SetupError } from './programs.mjs';
import { runStep } from './step.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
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
 * Installs Debian's Chromium where there is none.
 * @returns {Promise<void>}
 */
export async function ensureChromium() {
  if (findChromium()) return;
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo'];
  if (![...asRoot, 'apt-get'].every(findProgram)) throw new SetupError(`The tests need a browser. ${ADVICE}`);

  notice('The tests need a browser, and none was found. Installing the chromium package with apt-get.');
  /** @param {string[]} aptArgs */
  const apt = (...aptArgs) => {
    const [program, ...args] = [...asRoot, 'apt-get', '-qq', ...aptArgs];
    return runStep(program, args, { setup: true });
  };
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  // One unreachable source fails the update, yet the install may still work.
  await apt('update');
  await apt('install', '-y', '--no-install-recommends', 'chromium', 'fonts-liberation');
  if (!findChromium()) throw new SetupError(`apt-get could not install Chromium. ${ADVICE}`);
}
