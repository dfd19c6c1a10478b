/** The server's side of the builder's check and preview. */
import { z } from 'zod';
import type { Examined } from '../../../check/examine.ts';
import { readEdit } from '../../../editing/working-copy.ts';
import { isRecord, type Input } from '../../../engine/input.ts';
import { Refusal } from '../../../errors/refusal.ts';
import { copyOf, type EditorVisit } from '../../editor/state.ts';
import { notFound } from '../../guard.ts';
import { postedText, readPosted, TEXT_REQUEST } from '../saving/posted.ts';
import type { CheckReply, EndingReply } from './protocol.ts';
import { previewEnding, previewOptions, renderPreview } from './render.ts';

const locale = z.string().optional();
const CHECK_REQUEST = TEXT_REQUEST.extend({
  preview: z.object({ locale, known: z.array(z.string()) }).optional(),
});
const ENDING_REQUEST = TEXT_REQUEST.extend({
  locale,
  answers: z.custom<Input>(isRecord),
  page: z.string().optional(),
  seed: z.string().max(64).optional(),
  isFull: z.boolean().optional(),
});
const OPTIONS_REQUEST = TEXT_REQUEST.extend({ locale, query: z.string() });

/** A viewer gets the saved text, whatever the post says. */
async function examinePosted(
  visit: EditorVisit,
  post: z.infer<typeof TEXT_REQUEST>,
  tests: boolean,
): Promise<Examined | undefined> {
  const copy = await copyOf(visit);
  if (visit.role !== 'owner' && !copy.current) throw notFound();
  const source = visit.role === 'owner' ? postedText(copy, post) : copy.current;
  return source && readEdit(copy, source, { tests });
}

export async function checkDraft(visit: EditorVisit): Promise<Response> {
  const post = readPosted(visit, CHECK_REQUEST);
  const examined = await examinePosted(visit, post, true);
  if (!examined) return Response.json({ isStale: true });
  const reply: CheckReply = { diagnostics: [...examined.diagnostics, ...examined.failures] };
  try {
    if (post.preview && examined.definition)
      reply.preview = await renderPreview(visit.services, examined.definition, post.preview);
  } catch (error) {
    if (error instanceof Refusal && error.status === 503) throw error;
    // The diagnostics are still of use. The error may name a path of the server.
    if (!(error instanceof Refusal)) visit.services.log.warn({ err: error }, 'A preview could not be made');
    reply.previewFault = error instanceof Refusal ? error.message : 'The server’s log has the cause.';
  }
  return Response.json(reply);
}

/** Judges the answers as the intake would, and keeps nothing. */
export async function endPreview(visit: EditorVisit): Promise<Response> {
  const post = readPosted(visit, ENDING_REQUEST);
  const examined = await examinePosted(visit, post, false);
  if (!examined) return Response.json({ isStale: true });
  if (!examined.definition) throw new Refusal(400, 'The form has errors, so it has no ending to show.');
  const reply: EndingReply = await previewEnding(visit.services, examined.definition, post);
  return Response.json(reply);
}

/** Searches a list of the draft, as the form's own route would. */
export async function searchPreview(visit: EditorVisit): Promise<Response> {
  const post = readPosted(visit, OPTIONS_REQUEST);
  const examined = await examinePosted(visit, post, false);
  if (!examined) return Response.json({ isStale: true });
  if (!examined.definition) throw new Refusal(400, 'The form has errors, so its lists cannot be searched.');
  return Response.json(await previewOptions(visit.services, examined.definition, post));
}
