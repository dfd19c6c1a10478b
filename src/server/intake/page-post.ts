import { randomUUID } from 'node:crypto';
import type { Input } from '../../engine/input.ts';
import { formDocument, refusalDocument } from '../../render/document.ts';
import { formUrl } from '../../render/urls.ts';
import { API_HEADERS } from '../headers.ts';
import { htmlResponse } from '../html-response.ts';
import { Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { accept } from './accept.ts';
import { attemptOf } from './attempt.ts';
import { readBody } from './body.ts';
import type { Post } from './post.ts';

/** A plain form post: success redirects, and anything else shows the form again as it was filled. */
export async function answerWithPage(services: Services, post: Post): Promise<Response> {
  const { site } = services;
  const { request, current, definition, edition } = post;
  const { locale, messages } = edition;
  let input: Input | undefined;
  let attempt: string | undefined;
  try {
    // The body comes first, so that even a refusal can give the answers back.
    const { _attempt, ...posted } = await readBody(request, post.encoding);
    input = posted;
    attempt = attemptOf(request, _attempt);
    await post.admit();
    // With the digest in the key, changed answers after Back are a new response, not a conflict.
    const keyFor = attempt ? (digest: string): string => `${attempt}.${digest}` : undefined;
    await accept(services, { edition, input, channel: post.declared.channel ?? 'page', keyFor });
    const thanks = formUrl(site, current, locale, '/thanks');
    return new Response(null, { status: 303, headers: { ...API_HEADERS, Location: thanks } });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { faults, notice: noticeName, headers } = error.details;
    const notice = noticeName && messages[noticeName];
    const html = input
      ? formDocument(site, definition, locale, { input, faults, notice, attempt: attempt ?? randomUUID() })
      : refusalDocument(site, definition, locale, notice ?? error.message);
    return htmlResponse(services, request, current, html, { status: error.status, headers });
  }
}
