import { chmodSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT, startProcess } from '../support/process.ts';

const PRINT_ARGS = 'console.log(JSON.stringify(process.argv.slice(2)));';
const lockfile = (packages) => JSON.stringify({ packages });

/** The real launcher in a toy checkout. PATH holds only `programs`: shell scripts that log their calls. */
function checkout({ node = '>=20', files = {}, programs = {} } = {}) {
  const dir = temporaryDirectory();
  cpSync(join(ROOT, 'scripts'), join(dir, 'scripts'), { recursive: true });
  writeFiles(dir, {
    'package.json': JSON.stringify({ type: 'module', engines: { node } }),
    'package-lock.json': lockfile({ '': {}, 'node_modules/a': { version: '1.0.0' } }),
    'node_modules/.package-lock.json': lockfile({ 'node_modules/a': { version: '1.0.0' } }),
    'node_modules/vitest/vitest.mjs': PRINT_ARGS,
    'node_modules/astro/bin/astro.mjs':
      'console.log("telemetry off:", process.env.ASTRO_TELEMETRY_DISABLED);',
    'scripts/build-lib.mjs': '',
    'lib/src/cli/main.js': PRINT_ARGS,
    calls: '',
    ...files,
  });
  for (const [name, body] of Object.entries(programs)) {
    writeFiles(dir, {
      [`bin/${name}`]: `#!/bin/sh\nPATH=/usr/bin:/bin\necho "${name} $*" >> calls\n${body}`,
    });
    chmodSync(join(dir, 'bin', name), 0o755);
  }
  const start = (args, env = {}) =>
    startProcess(process.execPath, [join(dir, 'scripts/launch.mjs'), ...args], {
      env: { PATH: join(dir, 'bin'), npm_execpath: undefined, ASTRO_TELEMETRY_DISABLED: undefined, ...env },
    });
  return {
    dir,
    start,
    launch: (args, env?) => start(args, env).finished,
    calls: () => readFileSync(join(dir, 'calls'), 'utf8'),
  };
}

describe('a task', () => {
  test('gets its arguments untouched, and a ready checkout prints no notice', async () => {
    const outcome = await checkout().launch(['askwell', 'export', 'a b', '--out', '$HOME']);
    expect(outcome).toMatchObject({ code: 0, stdout: '["export","a b","--out","$HOME"]\n', stderr: '' });
  });

  test('test:quick looks for no browser or database server, and installs none', async () => {
    const { launch, calls } = checkout({ programs: { sudo: '', 'apt-get': '', micromamba: '' } });
    const outcome = await launch(['test:quick', 'tests/engine']);
    expect(outcome).toMatchObject({
      code: 0,
      stdout: '["run","--mode","quick","tests/engine"]\n',
      stderr: '',
    });
    expect(calls()).toBe('');
  });

  test('start builds the site and serve does not', async () => {
    const { launch } = checkout();
    expect(await launch(['start'])).toMatchObject({ stdout: '["serve"]\n', stderr: 'telemetry off: 1\n' });
    expect(await launch(['serve'])).toMatchObject({ stdout: '["serve"]\n', stderr: '' });
  });

  test.each(['scripts/build-lib.mjs', 'lib/src/cli/main.js'])(
    'ends with the exit code of %s',
    async (path) => {
      const { launch } = checkout({ files: { [path]: 'process.exit(7);' } });
      expect(await launch(['serve'])).toMatchObject({ code: 7, stdout: '' });
    },
  );

  const HANDLE = 'process.on("SIGTERM", () => process.exit(0));';
  test.each([
    ['a server that handles it', 'lib/src/cli/main.js', HANDLE, { code: 0 }],
    ['a server that dies of it', 'lib/src/cli/main.js', '', { signal: 'SIGTERM' }],
    ['a build, after which nothing starts', 'scripts/build-lib.mjs', HANDLE, { code: 0, stdout: '' }],
  ])('passes a signal to %s', async (_, path, handler, expected) => {
    const files = { [path]: `${handler} console.error("up"); setTimeout(() => process.exit(9), 30000);` };
    const { child, output, finished } = checkout({ files }).start(['serve']);
    await expect.poll(output).toContain('up');
    child.kill('SIGTERM');
    expect(await finished).toMatchObject(expected);
  });

  test('that is unknown is refused with the list', async () => {
    const { code, stderr } = await checkout().launch(['strat']);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/Unknown task "strat".*start, dev/)]);
  });
});

describe('a Node that is too old', () => {
  test('is replaced through micromamba, once', async () => {
    const node = `#!/bin/sh\n[ "$1" = --version ] && echo v99.0.0 && exit\nNEW=yes exec "${process.execPath}" "$@"`;
    const { launch, calls } = checkout({
      node: '>=99',
      files: { 'new-node': node, 'lib/src/cli/main.js': 'console.log(process.env.NEW, process.env.PATH);' },
      programs: { micromamba: 'echo solving; mkdir -p "$5/bin"; install new-node "$5/bin/node"' },
    });
    const stdout = expect.stringMatching(/^yes [^:]*\.cache\/node\/bin:/);
    expect(await launch(['serve'])).toMatchObject({ stdout, stderr: expect.stringContaining('Installing') });
    expect(await launch(['serve'])).toMatchObject({ stdout, stderr: '' });
    expect(calls()).toMatch(/^micromamba create .* -c conda-forge nodejs=99\n$/);
  });

  test.each([{}, { micromamba: 'exit 1' }])('otherwise gets advice (%j)', async (programs) => {
    const outcome = await checkout({ node: '>=99', programs }).launch(['serve']);
    expect(outcome).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('Install Node 99'),
    });
  });
});

describe('dependencies', () => {
  const binary = { version: '1.0.0', optional: true, os: [process.platform], cpu: [process.arch] };

  test.each([
    ['a missing package', { 'node_modules/b': { version: '1.0.0' } }, true],
    ['another version', { 'node_modules/a': { version: '1.0.1' } }, true],
    ["this platform's skipped binary", { 'node_modules/b': binary }, true],
    ["another platform's binary", { 'node_modules/b': { ...binary, os: ['aix'] } }, false],
  ])('with %s', async (_, packages, installs) => {
    const files = { 'package-lock.json': lockfile(packages) };
    const { launch, calls } = checkout({ files, programs: { npm: 'echo added' } });
    expect(await launch(['serve'])).toMatchObject({ code: 0, stdout: '["serve"]\n' });
    expect(calls().startsWith('npm install')).toBe(installs);
  });

  test('that fail to install stop the task', async () => {
    const files = { 'node_modules/.package-lock.json': lockfile({}) };
    const outcome = await checkout({ files, programs: { npm: 'exit 1' } }).launch(['serve']);
    expect(outcome).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('could not install'),
    });
  });
});

const OTHER_BROWSERS = { 'firefox-esr': '', geckodriver: '', WebKitWebDriver: '', Xvfb: '' };
const READERS = { pspp: '', soffice: '', unzip: '', Rscript: '' };

describe('Chromium', () => {
  test('is found on PATH or by its setting', async () => {
    const quiet = { code: 0, stdout: '["run","tests/engine"]\n', stderr: '' };
    expect(
      await checkout({ programs: { ...OTHER_BROWSERS, ...READERS, chromium: '' } }).launch([
        'test',
        'tests/engine',
      ]),
    ).toMatchObject(quiet);
    const { dir, launch } = checkout({ programs: { ...OTHER_BROWSERS, ...READERS, mine: '' } });
    const env = { ASKWELL_CHROMIUM: join(dir, 'bin/mine') };
    expect(await launch(['test', 'tests/engine'], env)).toMatchObject(quiet);
  });

  test('is installed with a notice when there is none', async () => {
    const programs = { sudo: 'exec "bin/$@"', 'apt-get': '[ "$4" = install ] && cp bin/sudo bin/chromium' };
    const { dir, launch, calls } = checkout({ programs });
    const outcome = await launch(['test']);
    expect(outcome).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Installing the chromium package'),
    });
    expect(calls()).toMatch(/apt-get -qq -o DPkg::Lock::Timeout=300 install .*chromium/);
    expect(existsSync(join(dir, 'bin/chromium'))).toBe(true);
  });

  test.each([
    [{}, {}, 'set ASKWELL_CHROMIUM'],
    [{ sudo: 'exit 1', 'apt-get': 'exit 1' }, {}, 'could not install Chromium'],
    [
      { chromium: '' },
      { ASKWELL_CHROMIUM: '/no/such/browser' },
      '"/no/such/browser", which is not a program',
    ],
  ])('that cannot be had stops the tests (%j, %j)', async (programs, env, message) => {
    const outcome = await checkout({ programs }).launch(['test'], env);
    expect(outcome).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
  });
});

describe('Firefox, WebKit, their drivers and the outside readers', () => {
  test('are installed once', async () => {
    const programs = {
      chromium: '',
      sudo: 'exec "bin/$@"',
      'apt-get': `case "$7" in
        chromium-headless-shell) cp bin/chromium bin/chromium-headless-shell;;
        firefox-esr) cp bin/chromium bin/firefox-esr;;
        webkit2gtk-driver) cp bin/chromium bin/WebKitWebDriver;;
        xvfb) cp bin/chromium bin/Xvfb;;
        pspp|unzip) cp bin/chromium "bin/$7";;
        libreoffice-calc-nogui) cp bin/chromium bin/soffice;;
        r-base-core) cp bin/chromium bin/Rscript;;
      esac`,
      micromamba: 'mkdir -p "$5/bin"; cp bin/chromium "$5/bin/geckodriver"',
    };
    const { launch, calls } = checkout({ programs });
    const first = await launch(['test']);
    expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining('webkit2gtk-driver, xvfb with') });
    expect(first.stderr).not.toContain('will fail');
    expect(calls()).toMatch(/apt-get .* install .* chromium-headless-shell/);
    expect(calls()).toMatch(/micromamba create .* --override-channels -c conda-forge geckodriver/);
    expect(await launch(['test'])).toMatchObject({ code: 0, stderr: '' });
  });

  test('that cannot be had are named, and the other tests still run', async () => {
    const outcome = await checkout({ programs: { chromium: '', firefox: '' } }).launch(['test']);
    expect(outcome).toMatchObject({
      stdout: '["run"]\n',
      stderr: expect.stringContaining('on PATH: geckodriver, WebKitWebDriver, Xvfb.'),
    });
    expect(outcome.stderr).toContain('on PATH: pspp, soffice, unzip, Rscript.');
  });
});
