import { checkSecureContext } from './address.ts';
import type { Finding } from './finding.ts';
import { checkForms, readForms } from './forms.ts';
import { checkOriginKeying, checkPermissionsPolicy } from './headers.ts';
import { checkMail } from './mail.ts';
import { openPage } from './page.ts';
import { checkScripts } from './scripts.ts';
import { checkTokens, readTokens } from './trial-token.ts';

/** Findings by the name of their check. */
export type Diagnosis = Record<string, Finding[]>;

export interface DoctorOptions {
  /** The time limit of each request. */
  seconds: number;
  /** Judges for a browser that has WebMCP on by its flag. */
  withFlag?: boolean;
}

export async function diagnose(url: URL, { seconds, withFlag = false }: DoctorOptions): Promise<Diagnosis> {
  const { findings, page } = await openPage(url, seconds);
  if (!page) return { Page: findings };
  const tokens = readTokens(page);
  const good = tokens.filter(({ faults }) => faults.length === 0);
  const hasOnlyMetaToken = !withFlag && good.length > 0 && good.every(({ place }) => place === 'meta tag');
  const forms = readForms(page);
  const mail = await checkMail(page, forms);
  return {
    Page: findings,
    'Secure context': checkSecureContext(page.url),
    'Permissions-Policy': checkPermissionsPolicy(page, hasOnlyMetaToken),
    'Origin keying': checkOriginKeying(page),
    Token: checkTokens(tokens, page.url, withFlag),
    Forms: await checkForms(page, forms),
    Scripts: await checkScripts(page, forms),
    ...(mail.length > 0 && { Mail: mail }),
  };
}

export function countFailures(diagnosis: Diagnosis): number {
  const findings = Object.values(diagnosis).flat();
  return findings.filter(({ level }) => level === 'fail').length;
}
