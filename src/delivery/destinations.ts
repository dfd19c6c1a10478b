import { randomBytes, randomUUID } from 'node:crypto';
import { Refusal } from '../errors/refusal.ts';
import type { Settings } from '../config/settings.ts';
import { inTransaction, type Db } from '../store/db.ts';
import type { FormId } from '../store/forms/id.ts';
import type { Destination, DestinationKind } from '../store/deliveries/tables.ts';
import { insertDestination, listDestinations } from '../store/deliveries/destinations.ts';
import { isMailAddress } from './address.ts';
import { PRIVATE_ADDRESS } from './explain.ts';
import { isPlainlyPrivate } from './public-addresses.ts';

/** A condition comes from `parseCondition`. */
type NewDestination = Pick<Destination, 'form' | 'kind' | 'target'> & Partial<Pick<Destination, 'condition'>>;

const MOST_PER_FORM = 20;
const LONGEST_TARGET = 2000;

function parseTarget(kind: DestinationKind, typed: string, settings: Settings): string {
  if (typed.length > LONGEST_TARGET)
    throw new Refusal(400, `An address can have ${LONGEST_TARGET} characters at most.`);
  if (kind === 'mail') {
    const address = typed.replace(/^mailto:/i, '');
    if (!isMailAddress(address)) throw new Refusal(400, 'Give one mail address, such as team@example.org.');
    if (!settings.mail)
      throw new Refusal(400, 'Mail needs ASKWELL_SMTP_URL and ASKWELL_MAIL_FROM to be set.');
    return address;
  }
  const url = URL.parse(typed);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Refusal(400, 'Give a full address, such as https://example.org/hooks/askwell.');
  return url.href;
}

export async function findDestination(db: Db, form: FormId, id: string): Promise<Destination> {
  const found = (await listDestinations(db, form)).find((destination) => destination.id === id);
  if (!found) throw new Refusal(404, 'This form has no destination with that id.');
  return found;
}

export async function addDestination(
  db: Db,
  settings: Settings,
  { form, kind, target: typed, condition = null }: NewDestination,
): Promise<Destination> {
  const target = parseTarget(kind, typed.trim(), settings);
  const destination = {
    id: randomUUID(),
    form,
    kind,
    target,
    secret: kind === 'webhook' ? `whsec_${randomBytes(32).toString('base64')}` : null,
    created_at: new Date().toISOString(),
    disabled_at: null,
    paused_until: null,
    condition,
  };
  await inTransaction(db, async (transaction) => {
    const others = await listDestinations(transaction, form);
    if (others.some((other) => other.kind === kind && other.target === target))
      throw new Refusal(400, 'This form already delivers to that address.');
    if (others.length >= MOST_PER_FORM)
      throw new Refusal(400, `A form can have ${MOST_PER_FORM} destinations at most.`);
    await insertDestination(transaction, destination);
  });
  return destination;
}

/** For when it is added. It is kept all the same, since the setting may be about to change. */
export function targetWarning(
  settings: Settings,
  { kind, target }: Pick<Destination, 'kind' | 'target'>,
): string | undefined {
  if (kind === 'mail' || settings.allowPrivateWebhooks || !isPlainlyPrivate(new URL(target)))
    return undefined;
  return `Nothing will be sent to it. ${PRIVATE_ADDRESS}`;
}

/** For owners' eyes. It leaves out a password, a query and Slack's path, which are credentials. */
export function shownTarget({ kind, target }: Destination): string {
  if (kind === 'mail') return target;
  const { origin, pathname } = new URL(target);
  return origin + (kind === 'slack' ? `/…${pathname.slice(-4)}` : pathname);
}
