import { findProgram } from './programs.mjs';
import { runStep } from './step.mjs';

const APT = [...(process.getuid?.() === 0 ? [] : ['sudo']), 'apt-get'];

/** @returns {boolean} */
export function hasApt() {
  return APT.every(findProgram);
}

/**
 * @param {string[]} packages
 * @returns {Promise<void>}
 */
export async function aptInstall(...packages) {
  // A machine that has just started may still be running its own updates.
  const [program, ...args] = [...APT, '-qq', '-o', 'DPkg::Lock::Timeout=300'];
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  // One unreachable source fails the update, yet the install may still work.
  await runStep(program, [...args, 'update'], { setup: true });
  await runStep(program, [...args, 'install', '-y', '--no-install-recommends', ...packages], { setup: true });
}
