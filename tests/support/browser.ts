import { chromium, type Browser, type BrowserContextOptions } from 'playwright-core';
import { findChromium } from '../../scripts/launcher/chromium.mjs';
import { afterFile } from './files.ts';
import { originTrialPublicKey } from './origin-trial.ts';

export const PHONE = { width: 320, height: 640 };

const WEBMCP_ARGS = {
  off: [],
  flag: ['--enable-features=WebMCP'],
  trial: [`--origin-trial-public-key=${originTrialPublicKey}`],
};

const DISABLED_FEATURES = [
  // Each window would load two pages for its address bar, which doubles the cost of a test's own page.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // This switch replaces Playwright's, so its reasons are repeated: no request of the browser's own...
  'AimEnabled',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  // ...and navigation, routing and storage as it expects them.
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'PaintHolding',
  'ThirdPartyStoragePartitioning',
];

/**
 * Chromium, closed after the test file. WebMCP is `off` as for most visitors, on by `flag`,
 * or on only for pages with a token from `signOriginTrialToken` (`trial`).
 * Playwright's `goBack` never hears a page from the back-forward cache load, so that cache is off unless asked for.
 */
export async function launchBrowser({
  webmcp = 'off',
  args = [],
  backForwardCache = false,
}: { webmcp?: keyof typeof WEBMCP_ARGS; args?: string[]; backForwardCache?: boolean } = {}) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chromium on PATH. Set ASKWELL_CHROMIUM, or run `npm test`.');
  const browser = await chromium.launch({
    executablePath,
    ignoreDefaultArgs: backForwardCache ? ['--disable-back-forward-cache'] : [],
    args: [
      '--disable-quic',
      `--disable-features=${DISABLED_FEATURES.join()}`,
      ...WEBMCP_ARGS[webmcp],
      ...args,
    ],
  });
  afterFile(() => browser.close());
  return browser;
}

/** A blank page with its own cookies and storage. */
export async function newPage(
  browser: Browser,
  { scripts = true, ...options }: { scripts?: boolean } & BrowserContextOptions = {},
) {
  const page = await browser.newPage({ javaScriptEnabled: scripts, ...options });
  page.setDefaultTimeout(20_000);
  return page;
}
