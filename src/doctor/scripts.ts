import { blockingDirective } from './csp.ts';
import { download } from './download.ts';
import { fail, ok, warn, type Finding } from './finding.ts';
import type { OfferedForm } from './forms.ts';
import type { FetchedPage } from './page.ts';

const FORM_SCRIPT = /\/form\.[\da-f]{8}\.js(\?|$)/;
const DEPLOY_FIX =
  'Deploy the whole build, check Astro’s base, and clear any cache that holds an older page.';

async function checkScript(page: FetchedPage, src: string, nonce?: string): Promise<Finding> {
  const url = URL.parse(src, page.base);
  if (!url) return fail(`${src} is not an address.`, DEPLOY_FIX);
  const directive = blockingDirective(page, 'script', url, nonce);
  if (directive) {
    const fix =
      directive === 'sandbox'
        ? 'Remove sandbox from the policy.'
        : "Allow 'self' in that directive, without 'strict-dynamic'.";
    return fail(`The Content-Security-Policy blocks ${src}: ${directive}`, fix);
  }
  if (url.origin !== page.url.origin) return warn(`${url.href} is on another origin, and was not fetched.`);
  const response = await download(url, '*/*', page.seconds);
  if ('reason' in response) return fail(`${src} does not load: ${response.reason}.`, DEPLOY_FIX);
  if (response.status !== 200)
    return fail(`${src} does not load: the server answered ${response.status}.`, DEPLOY_FIX);
  if (!/^(text|application)\/(x-)?(java|ecma)script$/.test(response.type)) {
    const fix = 'Serve the file itself, as text/javascript.';
    return fail(`${src} does not load as a module: its type is ${response.type || 'missing'}.`, fix);
  }
  return ok(`${src} loads.`);
}

function checkSending(page: FetchedPage, { handle, data }: OfferedForm): Finding[] {
  const url = data && URL.parse(data.action, page.base);
  const directive = url && blockingDirective(page, 'connect', url);
  if (!directive) return [];
  const message = `The Content-Security-Policy stops “${handle}” from submitting: ${directive}`;
  return [fail(message, "Allow 'self' in connect-src.")];
}

export async function checkScripts(page: FetchedPage, forms: OfferedForm[]): Promise<Finding[]> {
  const offering = forms.filter(({ data }) => data?.tools);
  if (offering.length === 0) return [];
  const tags = page.parts.scripts.filter(({ src = '' }) => FORM_SCRIPT.test(src));
  if (tags.length === 0)
    return [fail('The page lacks the form’s script.', 'Let nothing strip or rewrite its script tag.')];
  // The form's script imports the tools, and an import takes the nonce of its importer.
  const nonces = new Map([
    ...tags.map(({ src, nonce }) => [src!, nonce] as const),
    ...offering.map(({ data }) => [data!.tools!, tags[0]!.nonce] as const),
  ]);
  const findings = await Promise.all([...nonces].map(([src, nonce]) => checkScript(page, src, nonce)));
  return [...findings, ...offering.flatMap((form) => checkSending(page, form))];
}
