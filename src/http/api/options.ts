/** A search of the options that come from a file. Whoever may read the form's questions may ask. */
import { searchList } from '../../intake/lists/search.ts';
import type { AppContext } from '../context.ts';
import { jsonResponse } from '../replies.ts';
import type { OptionsReply } from '../../fields/list/option-list.ts';

/** A version's list never changes. No shared cache keeps it, since the reply depends on the key and the origin. */
const OF_A_VERSION = 'private, max-age=86400';

export async function searchOptions(context: AppContext): Promise<Response> {
  const { barred, address, current, declared, localised } = context.get('post');
  if (barred) throw barred;
  const { lookupLimit } = context.env.services;
  const search = (): OptionsReply => searchList(localised, new URL(context.req.url).searchParams);
  const reply = lookupLimit ? await lookupLimit(address, current.handle, search) : search();
  const isKept = declared.version === localised.form.version && !current.access;
  return jsonResponse(200, { ok: true, ...reply }, { 'Cache-Control': isKept ? OF_A_VERSION : 'no-store' });
}
