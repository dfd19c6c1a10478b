/** "Finish later", from the island, a tool or a script. */
import { linkQuery } from '../../engine/opening.ts';
import { resumeUrl } from '../../config/urls.ts';
import { BASE_PARAMETER } from '../../engine/back-links.ts';
import { KEY_PARAMETER } from '../../engine/opening.ts';
import { unknownKeys } from '../../engine/unknown-keys.ts';
import { Refusal, storeDown } from '../../errors/refusal.ts';
import { engineFor } from '../../fields/server-engine.ts';
import { judgePost } from '../../intake/accept.ts';
import {
  nothingSaved,
  openSaved,
  saveForLater,
  startOfSaved,
  whyNoSaving,
  type Resumed,
} from '../../intake/coming-back/later.ts';
import { readStart } from '../../intake/starts/of-post.ts';
import { discardLeftovers } from '../../intake/uploads/discard.ts';
import { stringify } from '../../markup/stringify.ts';
import { laterLinkBox } from '../../render/link-box.ts';
import { splitCarried } from '../../render/state.ts';
import { discardSaved } from '../../store/coming-back/saved-answers.ts';
import { readBody } from '../body/answers.ts';
import type { AppContext, AppServices, HttpPost } from '../context.ts';
import { isFromPage } from '../middleware/find-post.ts';
import { checkFormOrigin } from '../middleware/origin.ts';
import { ownOrigin } from '../own-origin.ts';
import { jsonResponse } from '../replies.ts';
import { formNameIn } from '../request.ts';
import { stepNamedIn } from './named-page.ts';

/** Saving has an allowance of its own, so that it never keeps anyone from sending. */
async function admitCaller(services: AppServices, post: HttpPost): Promise<void> {
  checkFormOrigin(post, services.settings);
  await services.rateLimit?.(post.address, `${post.current.handle} later`);
}

export async function admitSaving(services: AppServices, post: HttpPost): Promise<void> {
  const refusal = post.barred ?? whyNoSaving(services, post);
  if (refusal) throw refusal;
  await admitCaller(services, post);
}

/** Another device needs the key or the invitation that this request came with. */
function withKey(context: AppContext, link = ''): string {
  const { current } = context.get('post');
  if (!current.access) return link;
  const { key, keyInLink } = formNameIn(context);
  const query = linkQuery(link);
  query.set(KEY_PARAMETER, key?.startsWith('aw') && key !== current.handle ? key : keyInLink());
  return query.toString();
}

function describeLink(services: AppServices, post: HttpPost, secret: string, expiresAt: string): object {
  const { current, localised, home } = post;
  const url =
    current.kind === 'survey'
      ? ownOrigin(services, post) + resumeUrl(services.site, current, localised.locale, secret)
      : undefined;
  const box = url && isFromPage(post) && laterLinkBox(localised, { url, home, hasScript: true }, expiresAt);
  return { ok: true, resume: secret, url, expiresAt, html: box ? stringify(box) : undefined };
}

export async function saveUnfinished(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  await admitSaving(services, post);
  const step = stepNamedIn(context);
  await readStart(services, post);
  try {
    const body = await readBody(services, post);
    if (body.refusal) throw body.refusal;
    const { input, carried } = splitCarried(body.input);
    const verdict = judgePost(post, { ...body, input }, engineFor(services.catalogue.types));
    // A wrong answer is kept, but a refused file and an unknown key cannot be.
    const faults = [...body.faults.filter(({ code }) => code !== 'invalid'), ...unknownKeys(verdict)];
    if (faults[0]) throw new Refusal(400, `Nothing was saved: ${faults[0].message}`, { faults });
    const { secret, expiresAt } = await saveForLater(services, post, input, {
      ...carried,
      step: step ?? carried.step,
      link: withKey(context, carried.link),
      seed: post.declared.seed,
      assisted: carried.assisted || post.declared.channel === 'agent',
      home: post.home,
      base: context.req.query(BASE_PARAMETER),
    });
    return jsonResponse(
      secret === post.resuming ? 200 : 201,
      describeLink(services, post, secret, expiresAt),
    );
  } finally {
    await discardLeftovers(services, post);
  }
}

/** The secret is enough, whatever the form's `access`. */
async function savedFor(services: AppServices, post: HttpPost): Promise<Resumed> {
  await admitCaller(services, post);
  const saved = await openSaved(services, post.resuming ?? '');
  if (saved.live !== post.current) throw nothingSaved();
  const start = (await startOfSaved(services, saved))?.secret ?? saved.unfinished.start;
  return { ...saved, unfinished: { ...saved.unfinished, start } };
}

export async function readUnfinished(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  const { secret, expiresAt, unfinished } = await savedFor(services, post);
  const { input: answers, version, locale, page, seed, start } = unfinished;
  const link = describeLink(services, post, secret, expiresAt);
  return jsonResponse(200, { ...link, answers, version, locale, page, seed, start });
}

export async function discardUnfinished(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  await admitCaller(services, post);
  if (!post.resuming)
    throw new Refusal(400, 'The query’s “_resume” must be the secret of the saved answers.');
  await discardSaved(services.store.db, post.resuming).catch(storeDown(services.log));
  return new Response(null, { status: 204 });
}
