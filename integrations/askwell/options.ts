import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import { AstroError } from 'astro/errors';
import type { AgentAccess } from '../../src/engine/form.ts';
import type { MessageName } from '../../src/i18n/en.ts';
import { parseToken } from '../../src/config/settings.ts';
import { readCustomising, type Customising, type CustomisingOptions, type Refuse } from './customising.ts';
import type { SiteMessages } from '../../src/config/site.ts';
import { readSiteMessages } from './site-messages.ts';

export interface AskwellOptions extends CustomisingOptions {
  /**
   * Which WebMCP tools a form offers to an agent in the visitor's browser, unless its file sets `agents`.
   *
   * - `'basic'`: describe the form and submit it.
   * - `'full'`: every tool.
   * - `'read'`: only tools that change nothing.
   * - `'off'`: none, and the page's Permissions-Policy forbids tools.
   *
   * @default 'basic'
   */
  agents?: AgentAccess;
  /**
   * The address of an Askwell server elsewhere, with its base path if it has one. The site then builds with no
   * adapter, for any static host, and its forms post there. That server must have the same definitions, and they
   * must list this site under `origins`. `astro dev` does not use it, and keeps answers in its own store.
   *
   * @example 'https://forms.example.org'
   */
  endpoint?: string;
  /**
   * Your site's token for Chrome's WebMCP origin trial. It is public, so it may be committed.
   * `ASKWELL_ORIGIN_TRIAL_TOKEN` replaces it, in the build's environment or the server's.
   */
  originTrialToken?: string;
  /**
   * A browser module, from the project's root, whose default export is the options of `registerFormTools`
   * for every form that Askwell renders, or a function from `{ handle }` to those options.
   *
   * @example './src/form-tools.ts'
   */
  webmcp?: string;
  /**
   * `false` leaves out the owner's side: the Studio at `/studio`, and remote MCP at `/mcp`.
   *
   * @default true
   */
  studio?: boolean;
  /**
   * `false` lets only files go live. The Studio then keeps drafts, and `askwell publish` refuses.
   *
   * @default true
   */
  publish?: boolean;
  /**
   * Your wording for built-in messages, by locale and then by name. It rewords a language or adds one, for
   * every form. A form's own `messages` win over it.
   *
   * @example { en: { submit: 'Send' }, nl: { submit: 'Versturen' } }
   */
  messages?: Record<string, Partial<Record<MessageName, string>>>;
}

export interface ResolvedOptions extends Omit<AskwellOptions, keyof Customising>, Customising {
  agents: AgentAccess;
  messages: SiteMessages;
}

const AGENT_ACCESS: AgentAccess[] = ['basic', 'full', 'read', 'off'];

/** The absolute path of the file that an option names. */
export function findProjectFile(root: URL, option: string, given: string): string {
  const path = resolve(fileURLToPath(root), given);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  throw new AstroError(
    `askwell()'s option ${option} names ${inspect(given)}, but there is no file at ${path}.`,
    "Give the file's path from the project's root, with its extension.",
  );
}

/** What was expected, if the option is not that. */
function endpointFault(option: unknown): string | undefined {
  const url = typeof option === 'string' ? URL.parse(option) : null;
  // The host goes into a Content-Security-Policy, which can name only these.
  if (!url || !/^https?:\/\/[\w.-]+(:\d+)?$/.test(url.origin))
    return "a full address, such as 'https://forms.example.org'";
  if (url.username || url.password || /[?#]/.test(url.href))
    return 'an address with no user name, query or fragment';
  return /\/api\/v1(\/|$)/.test(url.pathname) ? "the server's address, without /api/v1" : undefined;
}

export function resolveOptions(options: AskwellOptions): ResolvedOptions {
  if (Object(options) !== options) {
    throw new AstroError(`askwell() expected an object of options, but received ${inspect(options)}.`);
  }
  const {
    agents = 'basic',
    endpoint,
    originTrialToken,
    messages = {},
    webmcp,
    studio = true,
    publish = true,
    layout,
    prefix,
    rehypePlugins,
    stylesheet,
    ...unknown
  } = options;
  const faults = Object.keys(unknown).map(
    (key) =>
      `${key}: unknown option; the options are agents, endpoint, layout, messages, originTrialToken, prefix, publish, rehypePlugins, studio, stylesheet and webmcp`,
  );
  const refuse: Refuse = (name, expected, received) =>
    faults.push(`${name}: expected ${expected}, but received ${inspect(received)}`);
  if (!AGENT_ACCESS.includes(agents)) refuse('agents', `one of '${AGENT_ACCESS.join("', '")}'`, agents);
  if (originTrialToken !== undefined && typeof originTrialToken !== 'string')
    refuse('originTrialToken', 'a string', originTrialToken);
  if (typeof studio !== 'boolean') refuse('studio', 'true or false', studio);
  if (typeof publish !== 'boolean') refuse('publish', 'true or false', publish);
  if (webmcp !== undefined && typeof webmcp !== 'string') refuse('webmcp', 'the path of a module', webmcp);
  const wanted = endpoint !== undefined && endpointFault(endpoint);
  if (wanted) refuse('endpoint', wanted, endpoint);
  const customising = readCustomising({ layout, prefix, rehypePlugins, stylesheet }, refuse);
  const siteMessages = readSiteMessages(messages, faults);
  if (faults.length > 0) {
    throw new AstroError(
      ['askwell() received invalid options:', ...faults].join('\n  '),
      'Correct them in your Astro config file.',
    );
  }
  return {
    ...customising,
    agents,
    endpoint: endpoint && new URL(endpoint).href.replace(/\/+$/, ''),
    webmcp,
    studio,
    publish,
    messages: siteMessages,
    originTrialToken:
      parseToken(process.env.ASKWELL_ORIGIN_TRIAL_TOKEN, 'ASKWELL_ORIGIN_TRIAL_TOKEN') ??
      parseToken(originTrialToken, 'originTrialToken'),
  };
}
