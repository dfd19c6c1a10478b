import { whyClosed } from '../availability.ts';
import { clientAddress } from '../client-address.ts';
import { keyInHeaders, type Forms } from '../forms.ts';
import { whyBarred } from '../keys/passes.ts';
import { checkOrigin } from '../origins.ts';
import { toResponse, type JsonReply } from '../refusal.ts';
import type { Connection, Services } from '../services.ts';
import { receiveUpload, withdrawUpload } from '../uploads/route.ts';
import { answerWithJson } from './api-post.ts';
import { encodingOf } from './body.ts';
import { declaredEdition, readDeclared } from './declared.ts';
import type { Post } from './post.ts';
import { createRateLimit } from './rate-limit.ts';
import { createRenderLimit } from './render-limit.ts';

export interface Intake {
  /** Only a form's own address, which has `pathKey` in it, can answer with a page. */
  submit(request: Request, connection: Connection, pathKey?: string): Promise<Response>;
  submitJson(request: Request, connection: Connection, pathKey?: string): Promise<JsonReply>;
  upload(request: Request, connection: Connection, pathKey?: string): Promise<Response>;
  withdrawUpload(request: Request, connection: Connection, pathKey?: string): Promise<Response>;
}

function wantsPage({ request, encoding, declared, current }: Post): boolean {
  if (encoding === 'json' || current.kind === 'feedback') return false;
  const accepted = request.headers.get('accept') ?? '';
  return accepted.includes('text/html') || (declared.channel === 'page' && !accepted.includes('json'));
}

export function createIntake(services: Services, forms: Forms): Intake {
  const { settings } = services;
  const rateLimit = createRateLimit(services);
  const renderLimit = createRenderLimit(settings);

  async function receive(request: Request, connection: Connection, name: string | undefined): Promise<Post> {
    // A public form's handle, which is most requests, needs no look-up.
    const named = forms.byHandle(name);
    const { definition: current, key } =
      named && !named.access ? { definition: named } : await forms.open(request, name);
    const barred = whyBarred(current, key);
    const declared = readDeclared(request);
    const { version = current.version } = declared;
    const definition = version === current.version ? current : await forms.atVersion(current, version);
    const address = (): string => clientAddress(connection.address, request.headers, settings);
    let counted: Promise<unknown> | undefined;
    return {
      request,
      encoding: encodingOf(request),
      declared,
      current,
      formId: services.store.formIdOf(current),
      definition,
      edition: declaredEdition(definition, declared),
      invite: current.access === 'invite' ? key?.id : undefined,
      barred,
      renderLimit: () => renderLimit?.(address(), current.handle),
      admit() {
        if (barred) throw barred;
        checkOrigin(services, request, connection, current);
        return (counted ??= rateLimit?.(address(), current.handle));
      },
    };
  }

  return {
    async submit(request, connection, pathKey) {
      const post = await receive(request, connection, pathKey ?? keyInHeaders(request.headers));
      if (!pathKey || !wantsPage(post)) return toResponse(await answerWithJson(services, post));
      // The renderer loads only on a server that needs it.
      return (await import('./page-post.ts')).answerWithPage(services, post);
    },
    submitJson: async (request, connection, pathKey) =>
      answerWithJson(services, await receive(request, connection, pathKey ?? keyInHeaders(request.headers))),
    async upload(request, connection, pathKey) {
      const post = await receive(request, connection, pathKey);
      const closed = await whyClosed(services, post.current, post.edition.locale);
      if (closed) throw closed;
      return receiveUpload(services, post);
    },
    withdrawUpload: async (request, connection, pathKey) =>
      withdrawUpload(services, await receive(request, connection, pathKey)),
  };
}
