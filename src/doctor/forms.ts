import { z } from 'zod';
import { download } from './download.ts';
import { fail, ok, warn, type Finding } from './finding.ts';
import type { FormMarkup } from './tool-markup.ts';
import type { FetchedPage } from './page.ts';

/** The part of `PageData` that bears on tools. The page may be anyone's, so it is checked. */
const PAGE_DATA = z.object({
  form: z.object({
    agents: z.string(),
    opens: z.string().optional(),
    closes: z.string().optional(),
    limit: z.number().optional(),
  }),
  action: z.string(),
  tools: z.string().optional(),
});
const STATUS = z.object({ closed: z.string().optional() });

const CLOSED_FIX = 'Change opens, closes or limit in the form’s file, and build again.';

export interface OfferedForm extends FormMarkup {
  data?: z.infer<typeof PAGE_DATA>;
}

export function parseAs<T>(shape: z.ZodType<T>, text: string): T | undefined {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Copies of one form count once. */
export function readForms({ parts }: FetchedPage): OfferedForm[] {
  const forms = new Map(parts.forms.map((form) => [form.handle, form]));
  return [...forms.values()].map((form) => ({ ...form, data: parseAs(PAGE_DATA, form.json) }));
}

function whyNoForm({ parts, base, url }: FetchedPage): Finding[] {
  if (parts.closedNotice) return [fail(`The form is closed: “${parts.closedNotice}”`, CLOSED_FIX)];
  const frames = parts.frames.flatMap(({ src = '', allow = '' }) => {
    const address = URL.parse(src, base);
    if (!address || !/\/f\/[^/]+\/?$/.test(address.pathname)) return [];
    const lacksAllow = address.origin !== url.origin && !/(^|;)\s*tools(\s|;|$)/.test(allow);
    return lacksAllow
      ? fail(`The frame of ${address.href} may not have tools.`, 'Add allow="tools" to the iframe.')
      : warn(`A frame shows ${address.href}, which was not checked.`, 'Run doctor on that address too.');
  });
  if (frames.length) return frames;
  const fix =
    'Give the form’s own address, /f/<handle>, or a page with <Survey id="…" />. A form of kind feedback has no page.';
  return [fail('The page has no Askwell form.', fix)];
}

/** Only on the page's own origin. */
export function statusUrl({ base, url: page }: FetchedPage, { data }: OfferedForm): URL | undefined {
  const url = data && URL.parse(data.action.replace(/page(\/?\?)/, 'status$1'), base);
  return url?.origin === page.origin ? url : undefined;
}

/** A static page does not know that its form has closed, so this asks as the page's script does. */
async function fetchStatus(url: URL, seconds: number): Promise<z.infer<typeof STATUS> | undefined> {
  const response = await download(url, 'application/json', seconds);
  return 'text' in response && response.status === 200 ? parseAs(STATUS, response.text) : undefined;
}

async function checkForm(page: FetchedPage, form: OfferedForm): Promise<Finding> {
  const { handle, data } = form;
  if (!data) {
    const fix = 'Build again, and let nothing strip the JSON script inside the form’s element.';
    return fail(`“${handle}” lacks the data that its script starts from.`, fix);
  }
  const { agents, opens, closes, limit } = data.form;
  if (agents === 'off') {
    const fix = 'Set agents to basic, full or read, in the form’s file or in askwell({ agents }).';
    return data.tools
      ? warn(`“${handle}” has agents: off, so it has tools only if the webmcp option enables them.`, fix)
      : fail(`“${handle}” has agents: off.`, fix);
  }
  const offers = `“${handle}” offers the ${agents} tools`;
  if ((opens ?? closes ?? limit) === undefined) return ok(`${offers}.`);
  const url = statusUrl(page, form);
  const status = url && (await fetchStatus(url, page.seconds));
  if (!status) return warn(`${offers}, but the server did not say whether it is open.`);
  return status.closed ? fail(`“${handle}” is closed: “${status.closed}”`, CLOSED_FIX) : ok(`${offers}.`);
}

export async function checkForms(page: FetchedPage, forms: OfferedForm[]): Promise<Finding[]> {
  if (forms.length === 0) return whyNoForm(page);
  const findings = await Promise.all(forms.map((form) => checkForm(page, form)));
  // The page has tools as long as one of its forms has, so the failures of the others only warn.
  if (!findings.some(({ level }) => level === 'ok')) return findings;
  return findings.map((each) => (each.level === 'fail' ? { ...each, level: 'warn' } : each));
}
