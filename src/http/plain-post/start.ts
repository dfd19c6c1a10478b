/** With scripts off, the server sees to it that each page of a response has the same start. */
import { assigns, opensWithStart } from '../../engine/drawn.ts';
import { shuffles } from '../../engine/form.ts';
import { hasContent, type Input } from '../../engine/input.ts';
import { hasStarts } from '../../engine/outcome.ts';
import { newSeed } from '../../engine/shuffle.ts';
import { Refusal } from '../../errors/refusal.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import { whyShut } from '../../intake/availability.ts';
import { localiseAsDeclared, type Start } from '../../intake/post.ts';
import { giveStart, readStart, startUnknown } from '../../intake/starts/of-post.ts';
import { beginStart, findStart } from '../../intake/starts/start.ts';
import { turnedAwayUnder } from '../../intake/starts/turned-away.ts';
import { splitCarried } from '../../render/state.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { keptStart, startCookie } from '../cookies/start.ts';
import { linkOf, type PlainPost } from './read.ts';

async function begin(services: AppServices, post: HttpPost, like: Partial<Start>): Promise<Start> {
  await services.startLimit?.(post.address, post.current.handle);
  return beginStart(services, post, like);
}

/** For a post from a static page, or one whose start is lost. */
async function startLate(services: AppServices, post: HttpPost, posted: Input): Promise<void> {
  const { request, current, definition, declared } = post;
  const { input, carried, intent } = splitCarried(posted);
  const opening = { request, form: current, link: linkOf(request, carried) };
  // A page that opens with a Start button has shown no question yet. Any other has, in the author's order.
  const isFromButton = intent === 'start' || (!!intent && !hasContent(input));
  const isUnseen = !declared.start && isFromButton && opensWithStart(ANSWER_TYPES, definition);
  const kept = await findStart(services, post, keptStart(opening));
  const isKept = !kept?.isSpent || (await turnedAwayUnder(services, current, opening.link, kept));
  const start =
    kept && isKept
      ? kept
      : await begin(services, post, {
          seed: declared.seed ?? newSeed(isUnseen ? undefined : (carried.step ?? 0)),
          startedAt: isUnseen ? new Date().toISOString() : undefined,
        });
  post.startCookie = startCookie(services.site, opening, start.secret!);
  post.lateSeed = shuffles(definition) ? start.seed : undefined;
  post.localised = localiseAsDeclared(definition, { ...declared, seed: declared.seed ?? post.lateSeed });
  giveStart(post, start);
}

async function settle(services: AppServices, post: HttpPost, posted: Input): Promise<void> {
  const { current, definition, declared, localised } = post;
  if (post.editing) return;
  if (!hasStarts(definition)) return readStart(services, post);
  const start = await findStart(services, post, declared.start);
  if (start) giveStart(post, start);
  if (start ?? post.barred ?? whyShut(services, current, localised.locale)) return;
  await startLate(services, post, posted);
  if (declared.start && assigns(definition)) throw startUnknown();
}

/** Gives the post its start. A refusal is returned, to be thrown once the answers are read and can be given back. */
export function startPlainPost(
  services: AppServices,
  post: HttpPost,
  posted: Input,
): Promise<Refusal | undefined> {
  return settle(services, post, posted).then(
    () => undefined,
    (error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    },
  );
}

/** Lets the person store changed answers as a second response, under the conditions that they saw. */
export async function succeedStart(
  services: AppServices,
  post: HttpPost,
  { carried }: PlainPost,
): Promise<void> {
  // Nobody knows when they began, as it may be the next person at the same page.
  const like = post.start && { seed: post.start.seed, assigned: post.start.assigned };
  const next = like && (await begin(services, post, like).catch(() => undefined));
  if (!next) return;
  giveStart(post, next);
  carried.attempt = undefined;
}
