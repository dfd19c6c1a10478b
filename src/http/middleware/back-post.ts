/** A post whose address, or whose page's address, has an edit link's or a resume link's secret. */
import { BASE_PARAMETER, EDIT_PARAMETER, namesBackLink, RESUME_PARAMETER } from '../../engine/back-links.ts';
import { hasStarts } from '../../engine/outcome.ts';
import { Refusal } from '../../errors/refusal.ts';
import { openEdit } from '../../intake/coming-back/edit.ts';
import { openSaved, startOfSaved } from '../../intake/coming-back/later.ts';
import { noResponse, openResponse, revisionOf } from '../../intake/coming-back/response.ts';
import type { FormName } from '../../intake/find-form.ts';
import type { Declared, Post } from '../../intake/post.ts';
import { KEY_PARAMETER } from '../../engine/opening.ts';
import type { AppContext, AppServices } from '../context.ts';
import { declaredIn, formNameIn } from '../request.ts';

export type OpenPost = (services: AppServices, name: FormName, declared: Declared) => Promise<Post>;

/** For the `catch` of opening a link. A store that is down must not pass for a link that is dead. */
export function deadLink(error: unknown): Refusal {
  if (error instanceof Refusal && error.status < 500) return error;
  throw error;
}

async function openAsEdit(context: AppContext, secret: string, open: OpenPost): Promise<Post> {
  const { services } = context.env;
  const [name, declared] = [formNameIn(context), declaredIn(context)];
  const opened = await openResponse(services, secret).catch(deadLink);
  if (!(opened instanceof Refusal) && opened.live.handle === name.key?.normalize())
    return openEdit(services, opened, declared, context.req.query(BASE_PARAMETER));
  // It must not become a new response, but what was typed can still be given back.
  const post = await open(services, name, { ...declared, idempotencyKey: undefined });
  return { ...post, barred: opened instanceof Refusal ? opened : noResponse() };
}

/**
 * A static host shows a blank form at such a link, and only a script can tell. Without one, the browser names the
 * link as the referrer of the first post, which then gets the link's page and stores nothing.
 */
async function openFromReferrer(context: AppContext, open: OpenPost): Promise<Post> {
  const { services } = context.env;
  const query = URL.parse(context.req.header('referer') ?? '')?.searchParams;
  const [name, declared] = [formNameIn(context), declaredIn(context)];
  const outdated = new Refusal(
    409,
    'This page’s link leads to earlier answers; check them, and send them again.',
    {
      notice: 'linkFound',
    },
  );
  const [edit, resume] = [query?.get(EDIT_PARAMETER), query?.get(RESUME_PARAMETER)];

  const opened = edit ? await openResponse(services, edit).catch(deadLink) : undefined;
  if (opened && !(opened instanceof Refusal) && opened.live.handle === name.key) {
    const { answers } = opened.submission;
    const post = await openEdit(
      services,
      opened,
      { ...declared, version: opened.live.version },
      revisionOf(answers),
    );
    return { ...post, outdated, earlier: { ...answers, _link: '' } };
  }
  const saved = resume ? await openSaved(services, resume).catch(deadLink) : undefined;
  if (!saved || saved instanceof Refusal || saved.live.handle !== name.key)
    return open(services, name, declared);
  const { input, link = '', seed, start } = saved.unfinished;
  const keyInLink = (): string => new URLSearchParams(link).get(KEY_PARAMETER) ?? '';
  const post = await open(services, { ...name, keyInLink }, { ...declared, seed, start });
  return { ...post, resuming: saved.secret, outdated, earlier: { ...input, _link: link } };
}

/** A post that names no start goes on with that of its saved answers, or it would draw another condition. */
async function openAsResumed(
  context: AppContext,
  resuming: string | undefined,
  open: OpenPost,
): Promise<Post> {
  const { services } = context.env;
  const post = { ...(await open(services, formNameIn(context), declaredIn(context))), resuming };
  if (!resuming || post.declared.start || !hasStarts(post.definition)) return post;
  const saved = await openSaved(services, resuming).catch(deadLink);
  if (saved instanceof Refusal || saved.live !== post.current) return post;
  const start = (await startOfSaved(services, saved))?.secret ?? saved.unfinished.start;
  return { ...post, declared: { ...post.declared, start } };
}

export function openBackPost(context: AppContext, open: OpenPost): Promise<Post> {
  const { req } = context;
  if (!namesBackLink(req.url)) return openFromReferrer(context, open);
  const secret = req.query(EDIT_PARAMETER);
  return secret === undefined
    ? openAsResumed(context, req.query(RESUME_PARAMETER) || undefined, open)
    : openAsEdit(context, secret, open);
}
