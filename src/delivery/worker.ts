import { setMaxListeners } from 'node:events';
import { handleIn, type FormId } from '../store/forms.ts';
import { groupCommit } from '../store/group-commit.ts';
import type { Store } from '../store/store.ts';
import { pruneDeliveries } from './history.ts';
import { claim, settle, type Attempt } from './leases.ts';
import { dueDestinations, dueLanes } from '../store/deliveries/pace.ts';
import { LEASE_MS, renewLeases, type Claimed } from '../store/deliveries/leases.ts';
import { GAP_MS } from './schedule.ts';
import type { Delivery, Destination, DestinationKind } from '../store/deliveries/tables.ts';
import type { DeliveryServices } from './services.ts';

export interface DeliveryWorker {
  /** Looks for work soon. Many calls cost one look. */
  wake(): void;
  /** Gives attempts in flight a moment to end, and hands the rest back to the outbox. */
  stop(): Promise<void>;
}

/** For each destination. There is no shared pool, which a slow receiver could fill. */
const AT_ONCE: Record<DestinationKind, number> = { webhook: 32, slack: 1, mail: 3 };
/** Each attempt holds its submission in memory, so no more start once they have this size together. */
const BYTES_AT_ONCE = 512 * 1024;

/** For retries, and for what other processes queue. */
const POLL_MS = 1000;
const WAKE_MS = 10;
const STOP_GRACE_MS = 3000;
const PRUNE_EVERY_MS = 3_600_000;

/** The same store, which tells the worker of each commit that has work for it. */
export function wakingStore(store: Store, worker: DeliveryWorker): Store {
  return {
    ...store,
    async addSubmission(submission) {
      const result = await store.addSubmission(submission);
      if ('isQueued' in result) worker.wake();
      return result;
    },
  };
}

/** With `only`, it sends that one delivery, or that form's mail to people, and no other. */
export function startDelivering(
  services: DeliveryServices,
  only?: string | { form: FormId },
): DeliveryWorker {
  const wanted = typeof only === 'string' ? { only } : only;
  const { log } = services;
  const { db } = services.store;
  const inFlight = new Map<Claimed, Promise<void>>();
  const interruption = new AbortController();
  setMaxListeners(0, interruption.signal);
  const settling = groupCommit(async (attempts: Attempt[]) => {
    await settle(db, attempts);
    return attempts;
  });
  let looking: Promise<void> | undefined;
  let timer: NodeJS.Timeout | undefined;
  let isWanted = false;
  let isStopped = false;
  let isStoreDown = false;
  let renewedAt = -Infinity;
  let prunedAt = -Infinity;

  /** Once for each outage. Nothing is lost: a lease that is not settled runs out. */
  function storeFailed(err: unknown): void {
    if (!isStoreDown) log.error({ err }, 'Deliveries wait for the store');
    isStoreDown = true;
  }

  async function attempt(destination: Destination, delivery: Delivery): Promise<void> {
    const { send } = await import('./send.ts');
    const sent = await send(services, destination, delivery, interruption.signal);
    if (['failed', 'gone', 'refused'].includes(sent.result)) {
      const facts = { form: handleIn(delivery.form), destination: destination.id, delivery: delivery.id };
      log.warn({ ...facts, outcome: sent.summary }, 'A delivery attempt failed');
    }
    await settling.add({ ...sent, delivery, destination });
    // The next poll could be nearly a second after the gap's end.
    if (GAP_MS[destination.kind] > 0) setTimeout(wake, GAP_MS[destination.kind]).unref();
  }

  async function dispatch(destination: Destination): Promise<void> {
    if (destination.condition !== null && !isStopped && only === undefined) {
      const { sift } = await import('./sift.ts');
      // A failure here must not keep the other destinations waiting.
      if (await sift(services, destination).catch(storeFailed)) wake();
    }
    const busy = [...inFlight.keys()].filter((each) => each.destination_id === destination.id);
    const free = AT_ONCE[destination.kind] - busy.length;
    const bytes = busy.reduce((left, each) => left - each.bytes, BYTES_AT_ONCE);
    if (free <= 0 || bytes <= 0 || isStopped) return;
    for (const delivery of await claim(db, destination, free, { ...wanted, bytes })) {
      const done = attempt(destination, delivery)
        .catch(storeFailed)
        .finally(() => {
          inFlight.delete(delivery);
          wake();
        });
      inFlight.set(delivery, done);
    }
  }

  async function look(): Promise<void> {
    const now = performance.now();
    if (now - renewedAt >= LEASE_MS / 4) {
      await renewLeases(db, [...inFlight.keys()]);
      renewedAt = now;
    }
    const destinations = typeof only === 'object' ? [] : await dueDestinations(db);
    for (const destination of [...destinations, ...(await dueLanes(db))]) await dispatch(destination);
    isStoreDown = false;
    if (only === undefined && now - prunedAt >= PRUNE_EVERY_MS) {
      prunedAt = now;
      await pruneDeliveries(db);
    }
  }

  function lookIn(delayMs: number): void {
    clearTimeout(timer);
    if (isStopped) return;
    timer = setTimeout(() => {
      isWanted = false;
      looking = look()
        .catch(storeFailed)
        .finally(() => {
          looking = undefined;
          lookIn(isWanted && !isStoreDown ? WAKE_MS : POLL_MS);
        });
    }, delayMs).unref();
  }

  function wake(): void {
    if (isWanted) return;
    isWanted = true;
    if (!looking) lookIn(WAKE_MS);
  }

  wake();
  return {
    wake,
    async stop() {
      isStopped = true;
      clearTimeout(timer);
      const grace = setTimeout(() => interruption.abort(), STOP_GRACE_MS);
      await looking;
      await Promise.all(inFlight.values());
      clearTimeout(grace);
    },
  };
}
