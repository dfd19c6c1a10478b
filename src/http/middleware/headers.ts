import { API_HEADERS } from '../../render/headers.ts';
import type { Middleware } from '../context.ts';

/** No reply is sniffed, and none is kept by a cache unless its handler says how. */
export const defaultHeaders: Middleware = async (context, next) => {
  await next();
  const { headers } = context.res;
  for (const [name, value] of Object.entries(API_HEADERS)) {
    if (!headers.has(name)) headers.set(name, value);
  }
};
