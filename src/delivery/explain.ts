/** Puts the outcome of a failed attempt in words. It reads what the log stores, so older rows get words too. */
import type { DestinationKind } from '../store/deliveries/tables.ts';

type Explanations = [outcome: RegExp, words: string][];

export const PRIVATE_ADDRESS =
  'The address is on a private network. Use a public one, or have whoever runs the server set ASKWELL_ALLOW_PRIVATE_WEBHOOKS=true.';

const UNREACHABLE = /\((ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|EHOSTDOWN|EADDRNOTAVAIL)\)/;

const SLACK: Explanations = [
  [
    /^HTTP (3\d\d|40[134]|410)/,
    'Slack no longer takes messages at this address: its webhook was removed, or its channel is archived or closed to it. Make a new incoming webhook in Slack, and add that.',
  ],
];

const WEB: Explanations = [
  [
    /^HTTP 3/,
    'The receiver redirects to another address, which Askwell does not follow. Add the final address in its place.',
  ],
  [
    /^HTTP 40[137]/,
    'The receiver refused the request as not allowed. Check the token in the address, and that it verifies with this destination’s signing secret.',
  ],
  [
    /^HTTP 404/,
    'The receiver has nothing at this address. Check the path, and that the receiver is switched on.',
  ],
  [/^HTTP 405/, 'The receiver does not take a POST at this address. Let it, or add the address that does.'],
  [
    /^HTTP 410/,
    'The receiver says that this address is gone for good. Enable the destination if it is back, or else remove it.',
  ],
  [/^HTTP 413/, 'The submission is larger than the receiver takes. Raise its limit on a request’s size.'],
  [
    /^HTTP 429/,
    'The receiver asks for fewer requests. Askwell slows down by itself; if this lasts, raise the receiver’s limit.',
  ],
  [
    /^HTTP 4/,
    'The receiver rejected what was sent. Check that it expects Askwell’s JSON; its own log should say why.',
  ],
  [/^HTTP 50[234]/, 'The receiver is down or overloaded. Check that it is running.'],
  [/^HTTP /, 'The receiver had an error of its own. Its log should say why.'],
  [
    /^No answer/,
    'The receiver took too long to answer. Check that it is running, and let it answer before any slow work.',
  ],
  [/^Refused: a private/, PRIVATE_ADDRESS],
  [
    /\((ENOTFOUND|EAI_\w+)\)/,
    'No server has this name. Check the spelling of the address, and its DNS record.',
  ],
  [
    /\(ECONNREFUSED\)/,
    'Nothing takes connections at this address. Check that the receiver is running, and the port.',
  ],
  [
    UNREACHABLE,
    'The receiver cannot be reached. Check the address, and any firewall between the two servers.',
  ],
  [
    /\((ECONNRESET|EPIPE|ECONNABORTED)\)/,
    'The receiver closed the connection without an answer. Its log should say why.',
  ],
  [/\(CERT_HAS_EXPIRED\)/, 'The receiver’s certificate has expired. Have it renewed.'],
  [
    /CERT|UNABLE_TO_/,
    'The receiver’s certificate is not trusted for this name. Give it one from a public authority, with its whole chain.',
  ],
  [
    /\((EPROTO|ERR_SSL|ERR_TLS|HPE_)/,
    'The receiver speaks another protocol at this port. Check the port, and whether the address should start with http or https.',
  ],
  [/(?:)/, 'The request could not be sent. Check the address, and that the server can reach it.'],
];

const ASK_OPERATOR = 'Have whoever runs the server check ASKWELL_SMTP_URL.';

const MAIL: Explanations = [
  [
    /is not set/,
    'This server has no mail server set. Have whoever runs it set ASKWELL_SMTP_URL and ASKWELL_MAIL_FROM.',
  ],
  [/^SMTP 53\d|\((EAUTH|ENOAUTH)\)/, `The mail server refused the user name or password. ${ASK_OPERATOR}`],
  [/^SMTP 4/, 'The mail server cannot take the mail for now. If this lasts, its log should say why.'],
  [
    /^SMTP 552/,
    'The mailbox is full, or the mail is too large for it. Make room there, or add another address.',
  ],
  [
    /^SMTP |\(EENVELOPE\)/,
    'The mail server refused the mail. Check the address for a typing mistake. If it is right, ask whoever runs the server whether its sender address is allowed.',
  ],
  [/TLS|certificate/, `No secure connection could be made to the mail server. ${ASK_OPERATOR}`],
  [/(?:)/, `The mail server cannot be reached. ${ASK_OPERATOR}`],
];

const BY_KIND: Record<DestinationKind, Explanations> = {
  webhook: WEB,
  slack: [...SLACK, ...WEB],
  mail: MAIL,
};

/** The cause, what to do, and last the code, for whoever looks after the receiver. */
export function explainFailure(kind: DestinationKind, outcome: string): string {
  if (outcome === 'The submission is deleted')
    return 'The submission was deleted, so there is nothing to send.';
  const [, words] = BY_KIND[kind].find(([pattern]) => pattern.test(outcome))!;
  return `${words} (${outcome.replace(/^Not sent \((.*)\)$/, '$1').replace(/: (redirects|a private).*/, '')})`;
}
