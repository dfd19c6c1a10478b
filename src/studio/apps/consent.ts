/** OAuth's authorization endpoint. The client's request stays in the address, so any instance can answer. */
import { h } from 'hastscript';
import {
  answerUrl,
  findAsker,
  grantAccess,
  readRequest,
  type Asker,
  type AuthorizationRequest,
} from '../../accounts/oauth/authorization.ts';
import { identityOf, OauthRefusal } from '../../accounts/oauth/protocol.ts';
import { Refusal } from '../../errors/refusal.ts';
import { orRefusal, page, redirect } from '../page.ts';
import type { PersonVisit } from '../route.ts';
import { consentPage } from './consent-page.ts';
import { destinationOf } from './words.ts';

/** The way back is a link: anyone can register an address, so the Studio sends nobody there unasked. */
function faultyRequestPage(visit: PersonVisit, refusal: Refusal, asker?: Asker): Response {
  const error = refusal instanceof OauthRefusal ? refusal.code : 'invalid_request';
  const back = asker && answerUrl(asker, { error, error_description: refusal.message });
  return page(
    visit,
    { title: 'The app cannot be connected', narrow: true, refusal },
    h('p', 'It has been given no access.'),
    h('p.notice.problem', refusal.message),
    h(
      'div.row',
      asker && h('a.button', { href: back }, `Tell the app on ${destinationOf(asker.redirectUri)}`),
      h('a', { href: visit.url('') }, 'Go to your forms'),
    ),
  );
}

function withRequest(
  answer: (visit: PersonVisit, request: AuthorizationRequest) => Response | Promise<Response>,
): (visit: PersonVisit) => Promise<Response> {
  return async (visit) => {
    const { services, origin, person } = visit;
    const query = new URL(visit.request.url).searchParams;
    const asker = await orRefusal(() =>
      findAsker(services, identityOf(services.site, origin), query, person.id),
    );
    if (asker instanceof Refusal) return faultyRequestPage(visit, asker);
    const request = await orRefusal(async () => readRequest(asker, query));
    return request instanceof Refusal ? faultyRequestPage(visit, request, asker) : answer(visit, request);
  };
}

export const showConsent = withRequest(consentPage);

/** Each post gets a new code. Giving the same one again, after Back, would look like its theft. */
export const postConsent = withRequest(async (visit, request) => {
  const { body, person, services } = visit;
  if (body.get('decision') !== 'allow') {
    const denial = { error: 'access_denied', error_description: 'The person did not allow the connection.' };
    return redirect(visit, answerUrl(request, denial));
  }
  if (body.get('person') !== person.id) {
    const decision = `${person.email} has signed in since this page was opened. Check it, and choose again.`;
    return consentPage(visit, request, { decision });
  }
  const membership = person.memberships.find(({ workspace }) => workspace === body.get('workspace'));
  if (!membership) return consentPage(visit, request, { workspace: 'Choose one of your workspaces.' });
  const { workspace, role } = membership;
  const maySaveDrafts = request.wantsDrafts && body.has('drafts');
  if (maySaveDrafts && role !== 'owner')
    return consentPage(visit, request, {
      drafts: `Only an owner of ${workspace} can let an app save drafts.`,
    });
  const consent = { personId: person.id, workspace, maySaveDrafts };
  return redirect(
    visit,
    answerUrl(request, { code: await grantAccess(services.store.db, request, consent) }),
  );
});
