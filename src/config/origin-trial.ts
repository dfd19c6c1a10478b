interface TokenPayload {
  origin: string;
  feature: string;
  /** Seconds since 1970. */
  expiry: number;
  isSubdomain?: boolean;
}

const FEATURE = 'WebMCP';
/** After one byte of version and 64 of signature. */
const LENGTH_OFFSET = 65;
const PAYLOAD_OFFSET = LENGTH_OFFSET + 4;

/**
 * Why a browser would ignore the token, which it does in silence. The signature is the browser's to check.
 * `origin` is where the site will be served, if that is known.
 */
export function tokenWarnings(token: string, origin: string | undefined, now = new Date()): string[] {
  const payload = decodeToken(token);
  if (!payload) return ['The origin-trial token is malformed. Copy all of it again from the registration.'];
  const warnings: string[] = [];
  const expiry = new Date(payload.expiry * 1000);
  if (expiry <= now) {
    warnings.push(`The origin-trial token expired on ${expiry.toISOString().slice(0, 10)}. Renew it.`);
  }
  if (payload.feature !== FEATURE) {
    warnings.push(`The origin-trial token is for the feature ${payload.feature}, not ${FEATURE}.`);
  }
  if (origin && !covers(payload, new URL(origin))) {
    warnings.push(
      `The origin-trial token is for another origin, ${new URL(payload.origin).origin}. Register one for ${origin}.`,
    );
  }
  return warnings;
}

function decodeToken(token: string): TokenPayload | undefined {
  const bytes = Buffer.from(token, 'base64');
  if (bytes.length < PAYLOAD_OFFSET || (bytes[0] !== 2 && bytes[0] !== 3)) return undefined;
  if (bytes.readUInt32BE(LENGTH_OFFSET) !== bytes.length - PAYLOAD_OFFSET) return undefined;
  try {
    const payload = JSON.parse(bytes.toString('utf8', PAYLOAD_OFFSET)) as TokenPayload;
    const complete = URL.canParse(payload.origin) && payload.feature && payload.expiry > 0;
    return complete ? payload : undefined;
  } catch {
    return undefined;
  }
}

function covers(payload: TokenPayload, site: URL): boolean {
  const issued = new URL(payload.origin);
  if (issued.protocol !== site.protocol || issued.port !== site.port) return false;
  if (issued.hostname === site.hostname) return true;
  return payload.isSubdomain === true && site.hostname.endsWith(`.${issued.hostname}`);
}
