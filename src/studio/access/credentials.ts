import type { Element } from 'hast';
import { limitFailures } from '../../accounts/password-limit.ts';
import type { Cookies } from '../../accounts/sessions.ts';
import { PASSWORD_LENGTH } from '../../accounts/users.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { Visit } from '../route.ts';
import { orRefusal } from '../page.ts';
import { inputField } from '../controls.ts';

export function emailField(value: string, error?: string): Element {
  return inputField(
    { name: 'email', label: 'Email address', error },
    { type: 'email', value, autoComplete: ['username'], required: true },
  );
}

export function passwordField(name: string, label: string, error?: string): Element {
  const properties = { type: 'password', autoComplete: ['current-password'], required: true };
  return inputField({ name, label, error }, properties);
}

export function newPasswordField(label: string, error?: string): Element {
  return inputField(
    { name: 'password', label, hint: `At least ${PASSWORD_LENGTH.min} characters.`, error },
    { type: 'password', autoComplete: ['new-password'], required: true },
  );
}

export function withCookies(visit: Visit, response: Response, cookies: Cookies = []): Response {
  // The browser's own `Origin` tells of https even behind a proxy that Askwell was not told about.
  const origins = [visit.origin, visit.request.headers.get('origin')];
  const isSecure = origins.some((origin) => origin?.startsWith('https:'));
  for (const cookie of cookies)
    response.headers.append('Set-Cookie', isSecure ? `${cookie}; Secure` : cookie);
  return response;
}

/** Tries a password within the limit on failures. A refusal is given back, for the form to show. */
export async function tryPassword(
  { address, services }: Visit,
  email: string,
  ifWrong: string,
  attempt: () => Promise<Cookies | undefined>,
): Promise<Cookies | Refusal> {
  const cookies = await orRefusal(() => limitFailures(services, address, email, attempt));
  return cookies ?? new Refusal(400, ifWrong);
}
