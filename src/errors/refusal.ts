import { STATUS_CODES } from 'node:http';
import { fillIn, type Messages } from '../engine/localised-form.ts';
import type { Fault } from '../engine/faults.ts';
import type { MessageName } from '../i18n/en.ts';
import type { NoticeForms } from '../render/notice.ts';
import type { Addressing } from '../config/urls.ts';
import { API_HEADERS } from '../render/headers.ts';

interface RefusalDetails {
  faults?: Fault[];
  /** The message that tells a visitor the same in their language. */
  notice?: MessageName;
  /** For the slots of that message. */
  values?: Record<string, string>;
  headers?: Record<string, string>;
}

/** A request that is turned down. Its message is one sentence for a programmer. */
export class Refusal extends Error {
  readonly status: number;
  readonly details: RefusalDetails;

  constructor(status: number, message: string, details: RefusalDetails = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

export function noticeOf(
  { details: { notice, values = {} } }: Refusal,
  messages: Messages,
): string | undefined {
  return notice && fillIn(messages[notice]!, values);
}

/** The notice for a reply in JSON. The Markdown parser loads only once there is one. */
export async function noticeReply(
  site: Addressing,
  refusal: Refusal,
  messages: Messages,
  home?: Addressing,
): Promise<NoticeForms | undefined> {
  const notice = noticeOf(refusal, messages);
  return notice ? (await import('../render/notice.ts')).noticeForms(site, notice, home) : undefined;
}

/** A response as plain data, which `askwell serve` can write without making a `Response`. */
export interface JsonReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export function jsonReply(status: number, body: unknown, headers?: Record<string, string>): JsonReply {
  return {
    status,
    body: JSON.stringify(body),
    headers: { 'Content-Type': 'application/json', ...API_HEADERS, ...headers },
  };
}

export function toResponse({ body, ...init }: JsonReply): Response {
  return new Response(body, init);
}

export function jsonResponse(...parts: Parameters<typeof jsonReply>): Response {
  return toResponse(jsonReply(...parts));
}

export function problemResponse(...parts: Parameters<typeof problemReply>): Response {
  return toResponse(problemReply(...parts));
}

/** An RFC 9457 problem document. `notice` is given when a page will show it. */
export function problemReply(
  refusal: Refusal,
  headers?: Record<string, string>,
  notice?: NoticeForms,
): JsonReply {
  const { status, message, details } = refusal;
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
  return jsonReply(status, body, {
    'Content-Type': 'application/problem+json',
    ...details.headers,
    ...headers,
  });
}
