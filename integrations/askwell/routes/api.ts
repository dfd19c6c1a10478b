import type { APIContext } from 'astro';
import { current } from '../../../src/http/current.ts';
import { takeStamp } from '../../../src/http/node/handover.ts';

export async function ALL(context: APIContext): Promise<Response> {
  const runtime = await current.running;
  if (!runtime)
    throw new Error("Askwell's runtime has not started. Run the built server entry, or `npx askwell serve`.");
  const address = takeStamp(context.request) ?? context.clientAddress;
  return runtime.app.fetch(context.request, { address });
}
