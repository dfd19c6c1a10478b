import { download, type Download } from './download.ts';
import { fail, ok, type Finding } from './finding.ts';
import { readToolMarkup, type ToolMarkup } from './tool-markup.ts';

export interface FetchedPage extends Download {
  parts: ToolMarkup;
  /** What the page's own addresses are relative to. */
  base: URL;
  /** The time limit of each further request. */
  seconds: number;
}

const ADDRESS_FIX = 'Give the address of a page that shows a form, such as /f/<handle>.';

/** Without a page, the findings say why. */
export async function openPage(
  url: URL,
  seconds: number,
): Promise<{ findings: Finding[]; page?: FetchedPage }> {
  const response = await download(url, 'text/html', seconds);
  if ('reason' in response) {
    const fix = 'Check the address and its scheme, and that the server is running.';
    return { findings: [fail(`Could not fetch ${url.href}: ${response.reason}.`, fix)] };
  }
  const { status, type, text } = response;
  const findings = response.redirects.map((hop) => ok(`Redirected (${hop.status}) to ${hop.to.href}`));
  const refuse = (message: string, fix = ADDRESS_FIX): { findings: Finding[] } => ({
    findings: [...findings, fail(message, fix)],
  });
  if (status === 401 || status === 403)
    return refuse(`The server answered ${status}.`, 'Give an address that opens without signing in.');
  if (status >= 500) return refuse(`The server answered ${status}.`, 'Read the server’s log.');
  if (status >= 300) return refuse(`The server answered ${status}.`);
  if (type !== 'text/html') return refuse(`The response is not HTML: its type is ${type || 'missing'}.`);
  try {
    const parts = readToolMarkup(text);
    const base = URL.parse(parts.base ?? '', response.url) ?? response.url;
    findings.push(ok(`The server answered ${status} with HTML.`));
    return { findings, page: { ...response, parts, base, seconds } };
  } catch (error) {
    const { message } = error as Error;
    return refuse(`Could not read the page: ${message}.`, 'Close the tags that are left open.');
  }
}
