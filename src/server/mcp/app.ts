import type { App } from '../app.ts';
import { problemResponse, Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';

export function createMcp(_services: Services): Pick<App, 'fetch'> {
  return { fetch: () => problemResponse(new Refusal(401, 'This address needs a workspace token.')) };
}
