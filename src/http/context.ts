/** What the app's middleware and handlers know of a request. */
import type { Context, MiddlewareHandler } from 'hono';
import type { Addressing } from '../config/urls.ts';
import type { Definition } from '../engine/form.ts';
import type { RenderLimit } from '../intake/paging/render-limit.ts';
import type { Post } from '../intake/post.ts';
import type { RateLimit } from '../intake/rate-limit.ts';
import type { Services } from '../services/services.ts';
import type { LastPosts } from '../store/store.ts';
import type { Visit } from '../studio/route.ts';
import type { Encoding, ReadRequest } from './body/bytes.ts';
import type { LookupLimit } from '../intake/lists/lookup-limit.ts';

/** The services, and what the app counts and remembers between requests. The limits are absent when they are off. */
export interface AppServices extends Services {
  rateLimit?: RateLimit;
  startLimit?: RateLimit;
  lookupLimit?: LookupLimit;
  renderLimit?: (address: string, form: string) => RenderLimit;
  lastPosts: LastPosts;
}

export interface HttpPost extends Post {
  request: ReadRequest;
  encoding: Encoding | undefined;
  /** The socket's peer, and the sender's address behind any trusted proxy. */
  peer: string;
  address: string;
  /** The static site that it began on. */
  home?: Addressing;
  /** A page will show a refusal, so the reply words it for the visitor too. */
  wantsNotice: boolean;
  /** For a plain post that came with no start: the cookie of the one that it got, and the seed of its next pages. */
  startCookie?: string;
  lateSeed?: string;
  /** Set by `admit`. */
  admission?: Promise<unknown>;
}

export interface Env {
  Bindings: { services: AppServices; peer: string };
  Variables: {
    /** The form that the request is about, once it is known. */
    form?: Definition;
    post: HttpPost;
    /** In the Studio: who is asking, and then that with what the guard has let them reach. */
    visit: Visit;
    admitted: Visit;
  };
}

export type AppContext = Context<Env>;
export type Middleware = MiddlewareHandler<Env>;
