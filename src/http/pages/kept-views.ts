/** Between two sign-ups, everyone gets the same page of a form with places. So it is made and compressed once. */
import { LRUCache } from 'lru-cache';
import type { Definition } from '../../engine/form.ts';

interface KeptView {
  form: Definition;
  body: Uint8Array<ArrayBuffer>;
  headers: Record<string, string>;
}

const views = new LRUCache<string, KeptView>({
  maxSize: 8 * 1024 * 1024,
  sizeCalculation: ({ body }, key) => body.length + key.length + 1024,
});

/** `made` is all that the page is made from, beside its form. */
export async function keptView(
  form: Definition,
  made: unknown,
  make: () => Promise<Response>,
): Promise<Response> {
  const key = JSON.stringify([form.handle, made]);
  let view = views.get(key);
  if (view?.form !== form) {
    const response = await make();
    view = {
      form,
      body: new Uint8Array(await response.arrayBuffer()),
      headers: Object.fromEntries(response.headers),
    };
    views.set(key, view);
  }
  return new Response(view.body, { headers: { ...view.headers } });
}
