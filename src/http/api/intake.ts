import { whyClosed } from '../../intake/availability.ts';
import { clientAddress } from '../client-address.ts';
import { keyInHeaders, type Forms } from '../../intake/find-form.ts';
import { whyBarred } from '../../intake/form-access.ts';
import { checkOrigin } from '../origins.ts';
import { Refusal, toResponse, type JsonReply } from '../../errors/refusal.ts';
import type { Connection, Services } from '../../services/services.ts';
import { receiveUpload, withdrawUpload } from './uploads.ts';
import { answerWithJson } from './submit.ts';
import { attemptResponse } from '../cookies/attempt.ts';
import { encodingOf } from '../body/answers.ts';
import { localiseAsDeclared, readDeclared } from './declared.ts';
import { lastPostOf, lastPostsInMemory } from '../../intake/last-post.ts';
import type { Post } from '../../intake/post.ts';
import { createRateLimit } from '../middleware/rate-limit.ts';
import { createRenderLimit } from '../plain-post/render-limit.ts';
import { retiredForm } from '../../intake/retry.ts';

export interface Intake {
  /** Only a form's own address, which has `pathKey` in it, can answer with a page. */
  submit(request: Request, connection: Connection, pathKey?: string): Promise<Response>;
  submitJson(request: Request, connection: Connection, pathKey?: string): Promise<JsonReply>;
  upload(request: Request, connection: Connection, pathKey?: string): Promise<Response>;
  withdrawUpload(request: Request, connection: Connection, pathKey?: string): Promise<Response>;
  attempt(request: Request, connection: Connection, handle?: string): Promise<Response>;
}

/** What the address, the query and the key of a post settle. */
type Target = Pick<Post, 'declared' | 'current' | 'definition' | 'formId' | 'invite' | 'barred'>;

function wantsPage({ request, encoding, declared, current }: Post): boolean {
  if (encoding === 'json' || current.kind === 'feedback') return false;
  const accepted = request.headers.get('accept') ?? '';
  return accepted.includes('text/html') || (declared.channel === 'page' && !accepted.includes('json'));
}

export function createIntake(services: Services, forms: Forms): Intake {
  const { settings } = services;
  const rateLimit = createRateLimit(services);
  const renderLimit = createRenderLimit(settings);
  const lastPosts = services.store.lastPosts ?? lastPostsInMemory();

  function postTo(target: Target, request: Request, connection: Connection): Post {
    const { declared, current, definition, barred } = target;
    const address = (): string => clientAddress(connection.address, request.headers, settings);
    let counted: Promise<unknown> | undefined;
    return {
      current,
      definition,
      formId: target.formId,
      invite: target.invite,
      barred,
      request,
      encoding: encodingOf(request),
      declared,
      localised: localiseAsDeclared(definition, declared),
      storedFiles: [],
      lastPost: () => lastPostOf(lastPosts, current.handle, address(), request),
      renderLimit: () => renderLimit?.(address(), current.handle),
      admit(despiteBar) {
        if (barred && !despiteBar) throw barred;
        checkOrigin(services, request, connection, current);
        return (counted ??= rateLimit?.(address(), current.handle));
      },
    };
  }

  async function receive(request: Request, connection: Connection, name: string | undefined): Promise<Post> {
    // A public form's handle, which is most requests, needs no look-up.
    const named = forms.byHandle(name);
    const { definition: current, key } =
      named && !named.access ? { definition: named } : await forms.open(request, name);
    const declared = readDeclared(request);
    const { version = current.version } = declared;
    const target = {
      declared,
      current,
      definition: version === current.version ? current : await forms.atVersion(current, version),
      formId: services.store.formIdOf(current),
      invite: current.access === 'invite' ? key?.id : undefined,
      barred: whyBarred(current, key),
    };
    return postTo(target, request, connection);
  }

  /** A form that is gone can still answer a retry, and put its labels to what a person typed. */
  async function receiveAnswers(request: Request, connection: Connection, pathKey?: string): Promise<Post> {
    const name = pathKey ?? keyInHeaders(request.headers);
    try {
      return await receive(request, connection, name);
    } catch (barred) {
      if (!(barred instanceof Refusal) || barred.details.notice !== 'gone') throw barred;
      const retired = await retiredForm(services, request, name).catch(() => undefined);
      if (!retired) throw barred;
      const declared = readDeclared(request);
      return postTo({ ...retired, current: retired.definition, declared, barred }, request, connection);
    }
  }

  return {
    async submit(request, connection, pathKey) {
      const post = await receiveAnswers(request, connection, pathKey);
      if (!pathKey || !wantsPage(post)) return toResponse(await answerWithJson(services, post));
      // The renderer loads only on a server that needs it.
      return (await import('../plain-post/answer.ts')).answerWithPage(services, post);
    },
    submitJson: async (request, connection, pathKey) =>
      answerWithJson(services, await receiveAnswers(request, connection, pathKey)),
    async upload(request, connection, pathKey) {
      const post = await receive(request, connection, pathKey);
      const closed = await whyClosed(services, post.current, post.localised.locale);
      if (closed) throw closed;
      return receiveUpload(services, post);
    },
    withdrawUpload: async (request, connection, pathKey) =>
      withdrawUpload(services, await receive(request, connection, pathKey)),
    async attempt(request, connection, handle) {
      const form = forms.byKey(handle);
      const address = clientAddress(connection.address, request.headers, settings);
      // The view needs its cookie even while the store is down.
      await lastPostOf(lastPosts, form.handle, address, request)
        .forget()
        .catch(() => undefined);
      return attemptResponse(services.site, request, form);
    },
  };
}
