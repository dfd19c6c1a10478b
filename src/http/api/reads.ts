/** The routes that only tell: of a form, of the API and of the server. */
import mime from 'mime';
import { madeFile } from '../../catalogue/follow.ts';
import { EMBED_SCRIPT } from '../../config/urls.ts';
import { sendsMail, whyFormSendsNone } from '../../services/mail-readiness.ts';
import { storeDown } from '../../errors/refusal.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import { availabilityTo } from '../../intake/availability.ts';
import { findForm, formByHandle } from '../../intake/find-form.ts';
import { listedFor, lookUpKey } from '../../intake/form-access.ts';
import { placesShown } from '../../intake/vacancies.ts';
import { IMMUTABLE } from '../../render/headers.ts';
import { describeChecks, describeFields, formSchema } from '../../tools/describe.ts';
import type { AppContext } from '../context.ts';
import { jsonResponse, noticeFor } from '../replies.ts';
import { formNameIn, homeOf, keyInLink } from '../request.ts';
import { EDIT_PARAMETER } from '../../engine/back-links.ts';
import { availabilityToEditor } from '../../intake/coming-back/edit.ts';

export async function formStatus(context: AppContext): Promise<Response> {
  const { req, env } = context;
  const named = req.param('key')!;
  const issued = env.services.catalogue.find(named) ? undefined : await lookUpKey(env.services, named);
  const form = formByHandle(env.services, issued?.form ?? named);
  const key = issued ? named : keyInLink(req.raw);
  context.set('form', form);
  const { locale, messages } = localise(form, req.query('locale'));
  const { closed: refusal, places } =
    (await availabilityToEditor(env.services, form, req.query(EDIT_PARAMETER))) ??
    (await availabilityTo(env.services, form, locale, key));
  const notice = refusal && (await noticeFor(env.services.site, refusal, messages, homeOf(req.raw, form)));
  // Only a page names the version.
  return jsonResponse(200, {
    open: !refusal,
    answers: refusal ? undefined : await listedFor(env.services, form, key),
    closed: notice?.text,
    closedHtml: req.query('version') && notice?.html,
    // For `askwell doctor`.
    mail:
      req.query('check') === 'mail' && sendsMail(form)
        ? { whyNone: whyFormSendsNone(env.services, form) }
        : undefined,
    places,
  });
}

export async function describeForm(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const { form: definition, barred } = await findForm(services, formNameIn(context));
  if (barred) throw barred;
  context.set('form', definition);
  const localised = localise(definition, context.req.query('locale'));
  const form = (await import('../../render/links.ts')).linkedForm(services.site, localised.form);
  const { handle: id, name, description, kind, version, locales } = form;
  return jsonResponse(200, {
    id,
    name,
    description,
    kind,
    version,
    locale: localised.locale,
    locales,
    fields: describeFields(form),
    checks: describeChecks(form.checks),
    places: await placesShown(services, definition),
    schema: formSchema(ANSWER_TYPES, form),
  });
}

export async function openApi({ env: { services } }: AppContext): Promise<Response> {
  const { openApiText } = await import('../../discovery/openapi.ts');
  const headers = { 'Content-Type': 'application/json' };
  return new Response(openApiText(services, services.settings.publicUrl), { headers });
}

export async function llms(context: AppContext): Promise<Response> {
  const text = (await import('../../discovery/llms.ts')).llmsText(context.env.services);
  const headers = { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-cache' };
  return text ? new Response(text, { headers }) : context.notFound();
}

export async function health({ env: { services } }: AppContext): Promise<Response> {
  await services.store.ping().catch(storeDown(services.log));
  return jsonResponse(200, { ok: true });
}

/** A script or a stylesheet that was made after the build, or under `astro dev`. */
export async function asset(context: AppContext): Promise<Response> {
  const name = context.req.param('file')!;
  const text = await madeFile(context.env.services, name);
  if (text === undefined) return context.notFound();
  const headers = {
    'Content-Type': `${mime.getType(name) ?? 'text/plain'}; charset=utf-8`,
    'Cache-Control': name === EMBED_SCRIPT ? 'no-cache' : IMMUTABLE,
  };
  return new Response(text, { headers });
}
