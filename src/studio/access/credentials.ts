import type { Element } from 'hast';
import { h } from 'hastscript';
import { limitFailures } from '../../accounts/attempts.ts';
import type { Cookies } from '../../accounts/sessions.ts';
import { PASSWORD_LENGTH } from '../../accounts/users.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { Visit } from '../route.ts';
import { inputField, problem } from '../widgets.ts';

/** Messages by the id of their control. */
export type Faults = Record<string, string | undefined>;

export function hasFaults(faults: Faults): boolean {
  return Object.values(faults).some(Boolean);
}

export function faultList(faults: Faults): Element | null {
  const links = Object.entries(faults).map(([id, text]) =>
    text ? h('p', h('a', { href: `#${id}` }, text)) : null,
  );
  return hasFaults(faults) ? problem(...links) : null;
}

export function emailField(value: string, error?: string): Element {
  return inputField(
    { name: 'email', label: 'Email address', error },
    { type: 'email', value, autoComplete: ['username'], required: true },
  );
}

export function newPasswordField(label: string, error?: string): Element {
  return inputField(
    { name: 'password', label, hint: `At least ${PASSWORD_LENGTH.min} characters.`, error },
    { type: 'password', autoComplete: ['new-password'], required: true },
  );
}

export function withCookies(visit: Visit, response: Response, cookies: Cookies = []): Response {
  // The browser's own `Origin` tells of https even behind a proxy that Askwell was not told about.
  const isSecure = [visit.origin, visit.request.headers.get('origin')].some((origin) =>
    origin?.startsWith('https:'),
  );
  for (const cookie of cookies)
    response.headers.append('Set-Cookie', isSecure ? `${cookie}; Secure` : cookie);
  return response;
}

/** Tries a password within the limit on failures. Past the limit, `showRefusal` gives the page. */
export async function tryPassword(
  { address, services }: Visit,
  email: string,
  attempt: () => Promise<Cookies | undefined>,
  showRefusal: (message: string, status: number) => Response,
): Promise<Cookies | Response | undefined> {
  try {
    return await limitFailures(services, address, email, attempt);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const response = showRefusal(error.message, error.status);
    for (const [name, value] of Object.entries(error.details.headers ?? {}))
      response.headers.set(name, value);
    return response;
  }
}
