/** A search of the options that come from a file. Whoever may read the form's questions may ask. */
import { searchList } from '../../intake/lists/search.ts';
import type { AppContext } from '../context.ts';
import { jsonResponse } from '../replies.ts';

/** A version's list never changes. No shared cache keeps it, since the reply depends on the key and the origin. */
const OF_A_VERSION = 'private, max-age=86400';

export async function searchOptions(context: AppContext): Promise<Response> {
  const { barred, address, current, declared, localised } = context.get('post');
  if (barred) throw barred;
  await context.env.services.lookupLimit?.(address, current.handle);
  const reply = searchList(localised, new URL(context.req.url).searchParams);
  const isKept = declared.version === localised.form.version && !current.access;
  return jsonResponse(200, { ok: true, ...reply }, { 'Cache-Control': isKept ? OF_A_VERSION : 'no-store' });
}
