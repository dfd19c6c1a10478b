import ipaddr from 'ipaddr.js';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { storeDown } from '../errors/refusal.ts';
import type { Services } from './services.ts';

export type LimiterServices = Pick<Services, 'store' | 'log'>;

export interface Limiter {
  /** Counts one try. Gives the seconds to wait, or 0 within the limit. */
  spend(services: LimiterServices, key: string): Promise<number>;
  refund(services: LimiterServices, key: string): Promise<void>;
}

/** One subscriber has a whole IPv6 /64, and may use a new address of it for each request. */
export function networkOf(address: string): string {
  if (!address.includes(':') || !ipaddr.IPv6.isValid(address)) return address;
  const parsed = ipaddr.IPv6.parse(address);
  if (parsed.isIPv4MappedAddress()) return parsed.toIPv4Address().toString();
  return `${new ipaddr.IPv6([...parsed.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`;
}

/** Counts in the store when instances share it, and otherwise in memory. */
export function createLimiter(name: string, most: number, seconds: number): Limiter {
  const memory = new RateLimiterMemory({ points: most, duration: seconds });

  async function add({ store, log }: LimiterServices, key: string, points: number): Promise<number> {
    const { total, secondsLeft } = store.counters
      ? await store.counters.add({ key: `${name} ${key}`, points, seconds }).catch(storeDown(log))
      : await memory
          .penalty(key, points)
          .then((state) => ({ total: state.consumedPoints, secondsLeft: state.msBeforeNext / 1000 }));
    return total > most ? Math.max(1, Math.ceil(secondsLeft)) : 0;
  }

  return {
    spend: (services, key) => add(services, key, 1),
    refund: async (services, key) => {
      await add(services, key, -1);
    },
  };
}
