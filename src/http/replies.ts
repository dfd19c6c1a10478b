/** Replies in JSON, and what becomes of an error. */
import { STATUS_CODES } from 'node:http';
import type { Addressing } from '../config/urls.ts';
import type { Messages } from '../engine/localised-form.ts';
import type { Log } from '../errors/log.ts';
import { noticeOf, Refusal } from '../errors/refusal.ts';
import type { NoticeForms } from '../render/notice.ts';
import type { AppContext, HttpPost } from './context.ts';
import { isNavigation } from './request.ts';

export function jsonResponse(status: number, body: unknown, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(body), {
    status,
    headers: { 'Content-Type': 'application/json', ...headers },
  });
}

/** An RFC 9457 problem document. `notice` is given when a page will show it. */
export function problemResponse({ status, message, details }: Refusal, notice?: NoticeForms): Response {
  const body = {
    type: 'about:blank',
    title: STATUS_CODES[status],
    status,
    detail: message,
    ok: false,
    error: message,
    errors: details.faults,
    notice: notice?.text,
    noticeHtml: notice?.html,
  };
  return jsonResponse(status, body, { 'Content-Type': 'application/problem+json', ...details.headers });
}

/** A refusal in the visitor's language. The Markdown parser loads only once there is one. */
export async function noticeFor(
  site: Addressing,
  refusal: Refusal,
  messages: Messages,
  home?: Addressing,
): Promise<NoticeForms | undefined> {
  const notice = noticeOf(refusal, messages);
  return notice ? (await import('../render/notice.ts')).noticeForms(site, notice, home) : undefined;
}

export function wrongMethod(methods: string[]): Refusal {
  return new Refusal(405, `This address takes ${methods.join(' and ')} requests.`, {
    headers: { Allow: [...methods, 'OPTIONS'].join(', ') },
  });
}

export function asRefusal(log: Log, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  log.error({ err: error }, 'A request failed');
  return new Refusal(500, 'The server failed; its log has the cause.');
}

/** The app's error handler. A person gets a page, unless their post is one that is answered in JSON. */
export async function refuse(error: Error, context: AppContext): Promise<Response> {
  const { req, env } = context;
  const refusal = asRefusal(env.services.log, error);
  const post = context.get('post') as HttpPost | undefined;
  // The button that cancels has no handler that answers with a page.
  if (post && refusal === error && !/\/cancel\/?$/.test(req.path)) {
    const { wantsNotice, localised, home } = post;
    const notice = wantsNotice
      ? await noticeFor(env.services.site, refusal, localised.messages, home)
      : undefined;
    return problemResponse(refusal, notice);
  }
  if (isNavigation(req.raw) && (req.method === 'POST' || /\/(page|view|thanks)$/.test(req.path))) {
    return (await import('./pages/failure.ts')).failurePage(env.services, req.raw, refusal);
  }
  return problemResponse(refusal);
}
