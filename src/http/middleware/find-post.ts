import { namesBackLink } from '../../engine/back-links.ts';
import { openPost, openPostEvenIfGone } from '../../intake/find-form.ts';
import type { Post } from '../../intake/post.ts';
import { encodingOf } from '../body/bytes.ts';
import { clientAddress } from '../client-address.ts';
import type { AppContext, Middleware } from '../context.ts';
import { declaredIn, formNameIn, homeOf } from '../request.ts';
import { openBackPost, type OpenPost } from './back-post.ts';

/** Only a page names the version, and only a page has somewhere to show an ending or a notice. */
export function isFromPage({ declared: { version, channel = 'api' } }: Post): boolean {
  return version !== undefined && channel !== 'api';
}

export function setPost(context: AppContext, post: Post, wantsNotice: boolean): void {
  const request = context.req.raw;
  const { peer, services } = context.env;
  context.set('form', post.current);
  context.set('post', {
    ...post,
    request,
    encoding: encodingOf(request),
    peer,
    address: clientAddress(peer, request.headers, services.settings),
    home: homeOf(request, post.current),
    wantsNotice,
  });
}

function open(context: AppContext, opener: OpenPost): Promise<Post> {
  const { req, env } = context;
  return namesBackLink(req.url) || namesBackLink(req.header('referer') ?? '')
    ? openBackPost(context, opener)
    : opener(env.services, formNameIn(context), declaredIn(context));
}

export const findPost: Middleware = async (context, next) => {
  const post = await open(context, openPostEvenIfGone);
  setPost(context, post, isFromPage(post));
  await next();
};

/** For a request that comes before the submit, such as an upload or a start. A form that is gone takes none. */
export const findLivePost: Middleware = async (context, next) => {
  setPost(context, await open(context, openPost), true);
  await next();
};
