import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { temporaryDirectory, writeFiles, type Files } from '../support/files.ts';
import { ROOT, runOrThrow } from '../support/process.ts';

const SOURCES = ['src', 'integrations', 'scripts', 'tsconfig.json', 'package.json', 'package-lock.json'];
const GIT_SETTINGS = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];

// These also reach the install that prepares a git dependency.
const QUICK = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

const INSTALL = {
  npm: ['npm', 'install'],
  pnpm: [join(ROOT, 'node_modules/.bin/pnpm'), 'add', '--prefer-offline'],
} as const;

export type Manager = keyof typeof INSTALL;

/** The working tree as it is now, as a tarball and as a repository without lib/, so that `prepare` has to build it. */
export async function publish() {
  const cwd = temporaryDirectory();
  for (const path of [...SOURCES, 'docs', 'schema.json', 'LICENSE', '.gitignore']) {
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  }
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Snapshot']]) {
    await runOrThrow('git', [...GIT_SETTINGS.flatMap((setting) => ['-c', setting]), ...args], { cwd });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
  const { stdout } = await runOrThrow('npm', ['pack', '--json'], { cwd });
  const [{ filename, files }] = Object.values<any>(JSON.parse(stdout));
  return {
    tarball: join(cwd, filename),
    git: `git+${pathToFileURL(cwd).href}`,
    packed: files.map(({ path }) => path) as string[],
  };
}

/** A project outside the checkout. */
export function newProject(files: Files, dependencies: Record<string, string> = {}) {
  const dir = temporaryDirectory();
  writeFiles(dir, {
    'package.json': JSON.stringify({ private: true, type: 'module', dependencies }),
    ...files,
  });
  return {
    dir,
    cli: join(dir, 'node_modules/askwell/lib/src/cli/main.js'),
    install(manager: Manager, packages: string[]) {
      const [program, ...args] = INSTALL[manager];
      return runOrThrow(program, [...args, ...packages], { cwd: dir, env: QUICK });
    },
    /** Runs a program that the project has installed. */
    run: (name: string, ...args: string[]) =>
      runOrThrow(join(dir, 'node_modules/.bin', name), args, { cwd: dir }),
  };
}

export function manifestOf(folder: string) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/** At the version that the rest of the suite runs on, which npm has in its cache. */
export const pinned = (name: string) => `${name}@${manifestOf(join(ROOT, 'node_modules', name)).version}`;
