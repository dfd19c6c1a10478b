import type { Person } from '../owner/member.ts';
import type { Services } from '../services.ts';

export async function personOf(_services: Services, _request: Request): Promise<Person | undefined> {
  return undefined;
}
