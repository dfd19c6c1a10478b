import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { Services } from '../../services/services.ts';
import type { RunningApp } from '../current.ts';
import { divertWellKnown } from '../oauth/well-known.ts';
import { ASSET_ROUTE, routeFinder } from '../routes.ts';
import { appUrl, llmsUrl, pageRequest, type PageRequest } from './divert.ts';

export interface Host {
  /** Whether the app makes this page of a form. */
  diverts(page: PageRequest, services: Services): boolean | Promise<boolean>;
  /** The host sends the scripts and stylesheets itself, compressed. */
  sendsAssets?: true;
  /** Hono's lighter `Request` and `Response` replace the global ones, which only a process of our own may allow. */
  ownsProcess: boolean;
}

export type Listener = (
  request: IncomingMessage,
  response: ServerResponse,
  next: (page?: PageRequest) => void,
) => Promise<void>;

/** Gives the app what is its own, and leaves the rest to the host. */
export function mount({ app, services }: RunningApp, host: Host): Listener {
  const { site } = services;
  const findRoute = routeFinder(site);
  const answer = getRequestListener(
    (request, { incoming }) => app.fetch(request, { address: incoming.socket.remoteAddress ?? '' }),
    { hostname: 'localhost', overrideGlobalObjects: host.ownsProcess },
  );

  return async (request, response, next) => {
    divertWellKnown(site, request);
    request.url = llmsUrl(services, request) ?? request.url;
    const [path = ''] = (request.url ?? '').split('?', 1);
    const route = findRoute(path);
    if (route && !(route === ASSET_ROUTE && host.sendsAssets)) return answer(request, response);
    const page = pageRequest(services, request);
    if (page && (await host.diverts(page, services))) {
      request.url = appUrl(site, page);
      return answer(request, response);
    }
    next(page);
  };
}
