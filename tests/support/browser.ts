import { chromium, type Browser, type BrowserContextOptions } from 'playwright-core';
import { findChromium, findHeadlessShell } from '../../scripts/launcher/chromium.mjs';
import { afterFile, IS_TEST } from './files.ts';
import { refuseIfQuick } from './kinds.ts';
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

// Each context would start a process for a next page, which a test seldom opens.
const SPARE_PROCESS = 'SpareRendererForSitePerProcess';

// A page is drawn in software either way. These spare it an imitation of a graphics card.
const NO_GPU = ['--disable-gpu', '--disable-software-rasterizer'];

interface LaunchOptions {
  /** `off` as for most visitors, on by `flag`, or on only for pages with a token from `signOriginTrialToken`. */
  webmcp?: keyof typeof WEBMCP_ARGS;
  args?: string[];
  /** Off unless asked for, as Playwright's `goBack` never hears a page from that cache load. */
  backForwardCache?: boolean;
  /** The whole browser, for what its headless shell lacks, such as that cache. The benchmark always gets it. */
  whole?: boolean;
}

/** Chromium, closed after the test file. */
export async function launchBrowser(options: LaunchOptions = {}) {
  refuseIfQuick('a browser');
  const {
    webmcp = 'off',
    args = [],
    backForwardCache = false,
    whole = backForwardCache || !IS_TEST,
  } = options;
  const executablePath = (whole ? undefined : findHeadlessShell()) ?? findChromium();
  if (!executablePath) throw new Error('No Chromium on PATH. Set ASKWELL_CHROMIUM, or run `npm test`.');
  const browser = await chromium.launch({
    executablePath,
    ignoreDefaultArgs: backForwardCache ? ['--disable-back-forward-cache'] : [],
    args: [
      '--disable-quic',
      `--disable-features=${[...DISABLED_FEATURES, ...(IS_TEST ? [SPARE_PROCESS] : [])].join()}`,
      ...(IS_TEST ? NO_GPU : []),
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
