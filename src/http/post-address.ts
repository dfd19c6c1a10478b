/** With scripts off, a post's address is that of the next page, and people reopen it. So it keeps the link's values. */
import { LINK_PARAMETER } from '../config/urls.ts';
import { namesPerson } from '../intake/starts/turned-away.ts';
import { linkParameter } from '../render/link-parameter.ts';
import { drain } from './body/bytes.ts';
import type { HttpPost } from './context.ts';

/** A static page cannot put its link in its form's address. Where the link names a person, the post is sent round again. */
export function bounceForLink({ request, current, declared }: HttpPost): Response | undefined {
  const { headers, url } = request;
  const { search, searchParams } = new URL(url);
  const link = URL.parse(headers.get('referer') ?? '')?.search.slice(1) ?? '';
  const isFromStaticPage = !declared.start && !searchParams.has(LINK_PARAMETER);
  if (!isFromStaticPage || headers.get('sec-fetch-mode') !== 'navigate') return undefined;
  const parameter = namesPerson(current, link) && linkParameter(current, link);
  if (!parameter) return undefined;
  drain(request);
  return new Response(null, { status: 307, headers: { Location: `?${parameter}${search.slice(1)}` } });
}
