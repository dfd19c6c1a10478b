/** Firefox and WebKit. The drivers are started here, so Selenium Manager never runs and downloads nothing. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Capabilities, WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { vi } from 'vitest';
import { findBrowserProgram } from '../../scripts/launcher/other-browsers.mjs';
import { afterFile, temporaryDirectory } from './files.ts';
import { refuseIfQuick } from './kinds.ts';
import { freePort, HOST } from './ports.ts';
import { startProcess, type Env } from './process.ts';

export type Engine = 'Firefox' | 'WebKit';

const STARTING = { timeout: 120_000 };

/** geckodriver turns off updates, telemetry and safe browsing. These are what it leaves on. */
const QUIET_FIREFOX = {
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

function locate(program: string) {
  const path = findBrowserProgram(program);
  if (!path) throw new Error(`No ${program} on PATH. Install it, or run \`npm test\`.`);
  return path;
}

function startUntilFileEnds(program: string, args: string[], env?: Env) {
  const { child, output, finished } = startProcess(locate(program), args, { env });
  afterFile(async () => {
    const isRunning = child.kill();
    if (isRunning) await Promise.race([finished, once(child, 'exit')]);
  });
  return output;
}

/** The proxy for every host but the loopback: it refuses each request, so nothing leaves the machine. */
async function startDeadEnd() {
  const asked: string[] = [];
  const proxy = createServer((request, response) => {
    asked.push(request.url!);
    response.writeHead(403).end();
  }).on('connect', (request, socket) => {
    asked.push(request.url!);
    socket.destroy();
  });
  await once(proxy.listen(0, HOST), 'listening');
  afterFile(() => proxy.close().closeAllConnections());
  const address = `${HOST}:${(proxy.address() as { port: number }).port}`;
  return { asked, proxy: { proxyType: 'manual', httpProxy: address, sslProxy: address, noProxy: [HOST] } };
}

function startFirefox(port: number, scripts: boolean, env: Env) {
  // Without this variable, a release build ignores the setting for its remote settings' server.
  startUntilFileEnds('geckodriver', ['--host', HOST, '--port', String(port), '--websocket-port', '0'], {
    ...env,
    MOZ_REMOTE_SETTINGS_DEVTOOLS: '1',
  });
  const prefs = { ...QUIET_FIREFOX, 'javascript.enabled': scripts, 'intl.locale.requested': 'en-US' };
  return { 'moz:firefoxOptions': { binary: locate('firefox'), args: ['-headless'], prefs } };
}

async function startWebKit(port: number, scripts: boolean, env: Env) {
  // Xvfb picks a free display, and prints its number.
  const printed = startUntilFileEnds('Xvfb', [
    '-displayfd',
    '1',
    '-screen',
    '0',
    '1280x1024x24',
    '-nolisten',
    'tcp',
  ]);
  const display = await vi.waitUntil(() => /^\d+$/m.exec(printed())?.[0], STARTING);
  startUntilFileEnds('WebKitWebDriver', [`--host=${HOST}`, `--port=${port}`], {
    ...env,
    DISPLAY: `:${display}`,
    GDK_BACKEND: 'x11',
    NO_AT_BRIDGE: '1',
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  });
  return { 'webkitgtk:browserOptions': { args: ['--automation', `--enable-javascript=${scripts}`] } };
}

/** A browser with a new profile, until `quit` or the end of the test file. `asked` lists its requests for other hosts. */
export async function launchOtherBrowser(engine: Engine, { scripts }: { scripts: boolean }) {
  refuseIfQuick('a browser');
  const [port, { asked, proxy }] = [await freePort(), await startDeadEnd()];
  const home = temporaryDirectory();
  const env = {
    HOME: home,
    TMPDIR: home,
    XDG_CACHE_HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    LC_ALL: 'C.UTF-8',
  };
  const options = await (engine === 'Firefox' ? startFirefox : startWebKit)(port, scripts, env);
  const url = `http://${HOST}:${port}`;
  await vi.waitFor(() => fetch(`${url}/status`), STARTING);
  const driver = WebDriver.createSession(
    new Executor(new HttpClient(url)),
    new Capabilities({ ...options, proxy }),
  );
  await driver.getSession();
  let closing: Promise<void> | undefined;
  const quit = () => (closing ??= driver.quit());
  afterFile(quit);
  return { driver, asked, quit };
}
