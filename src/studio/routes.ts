/** Every address of the Studio. */
import { PATHS } from '../config/urls.ts';
import { accessPage } from './access/access-page.ts';
import { postPassword, showAccount, showHome } from './access/account.ts';
import { postForgotPassword, showForgotPassword } from './access/forgot-password.ts';
import * as keys from './access/form-keys.ts';
import { INVITATION_ROUTES } from './access/invitations/routes.ts';
import * as links from './access/links.ts';
import { memberFormsPage, postMemberForms } from './access/member-forms.ts';
import { settingsPage } from './access/settings-page.ts';
import * as questions from './access/settings-questions.ts';
import * as settings from './access/settings.ts';
import { postSignIn, postSignOut, showSignIn } from './access/sign-in.ts';
import { askingFirst } from './confirm.ts';
import { askToRevokeApp, postRevokeApp } from './apps/connected-apps.ts';
import { postConsent, showConsent } from './apps/consent.ts';
import { builderPage } from './builder/page.ts';
import { draftRoutes } from './builder/saving/routes.ts';
import * as delivery from './delivery/actions.ts';
import { deliveryPage } from './delivery/delivery-page.ts';
import { askToMail, postMail } from './delivery/mail-resend.ts';
import { askToResend, postReplay } from './delivery/resend.ts';
import { checkText, discardDraft, downloadText, openEditor, postEditor } from './editor/actions.ts';
import { previewLook } from './editor/preview-look.ts';
import { EXPORT_ROUTES } from './export/routes.ts';
import { findPage } from './find/find-page.ts';
import { FILTER_ROUTES } from './filters/routes.ts';
import { flowPage } from './flow/flow-page.ts';
import { formsPage } from './inbox/forms-page.ts';
import { INBOX_ROUTES } from './inbox/routes.ts';
import { once } from './once.ts';
import * as byHand from './places/by-hand.ts';
import { doorPage } from './places/door-page.ts';
import { placesPage } from './places/places-page.ts';
import { PARTIAL_ROUTES } from './partials/routes.ts';
import { addressPage, postAddress } from './publish/address.ts';
import { historyPage, takeSchedule } from './publish/history-page.ts';
import { postPublish, showPublish } from './publish/publish-page.ts';
import * as standing from './publish/standing.ts';
import { askToRollBack, postRollback, versionPage } from './publish/version-page.ts';
import { route, taking, withinReach, type Route } from './route.ts';
import { downloadQr } from './share/links.ts';
import { sharePage } from './share/share-page.ts';
import { SHARING_ROUTES } from './sharing/routes.ts';
import { importReport } from './start/import-report.ts';
import { postImport } from './start/import.ts';
import { createForm, showNewForm } from './start/new-form.ts';
import { SUMMARY_ROUTES } from './summary/routes.ts';
import * as tools from './tool-calls.ts';
import { ERASE_ROUTES } from './erase/routes.ts';
import { showFile, uploadFile } from './editor/files.ts';

/** The editor is a tab of a form, or stands by itself while the form is only a draft. */
function editorRoutes(level: 'form' | 'workspace', path: string): Route[] {
  return [
    route(level, 'GET', path, openEditor),
    taking('definition', route(level, 'POST', path, postEditor)),
    taking('definition', route(level, 'POST', `${path}/check`, checkText)),
    route(level, 'GET', `${path}/publish`, showPublish, 'owner'),
    once(route(level, 'POST', `${path}/publish`, postPublish)),
    route(level, 'GET', `${path}/download`, downloadText),
    route(level, 'GET', `${path}/files`, showFile),
    taking('referredFile', route(level, 'POST', `${path}/files`, uploadFile)),
    once(route(level, 'POST', `${path}/discard`, discardDraft)),
    ...draftRoutes(level, path),
  ];
}

export const ROUTES: Route[] = [
  route('public', 'GET', '/sign-in', showSignIn),
  route('public', 'POST', '/sign-in', postSignIn),
  route('public', 'GET', '/forgot-password', showForgotPassword),
  route('public', 'POST', '/forgot-password', postForgotPassword),
  ...links.linkRoutes('set-up', links.newAccountPage, links.createAccount),
  ...links.linkRoutes('join', links.showJoin, links.postJoin),
  ...links.linkRoutes('new-password', links.newPasswordPage, links.postNewPassword),
  route('person', 'POST', '/sign-out', postSignOut),
  route('person', 'GET', '', showHome),
  route('person', 'GET', PATHS.previewLook, previewLook),
  route('person', 'GET', PATHS.consent, showConsent),
  route('person', 'POST', PATHS.consent, postConsent),
  route('person', 'GET', '/account/revoke-app', askToRevokeApp),
  route('person', 'POST', '/account/revoke-app', postRevokeApp),
  route('person', 'GET', '/account', showAccount),
  once(route('person', 'POST', '/account', postPassword)),

  withinReach(route('workspace', 'GET', '', formsPage)),
  withinReach(route('workspace', 'GET', '/find', findPage)),
  route('workspace', 'GET', '/new', showNewForm, 'owner'),
  once(route('workspace', 'POST', '/new', createForm)),
  route('workspace', 'GET', '/new/import', showNewForm, 'owner'),
  once(taking('import', route('workspace', 'POST', '/new/import', postImport))),
  ...askingFirst('workspace', '/drafts/:handle/address', (visit) => addressPage(visit), postAddress),
  route('workspace', 'GET', '/drafts/:handle/imported', importReport),
  route('workspace', 'GET', '/drafts/:handle/build', builderPage),
  ...editorRoutes('workspace', '/drafts/:handle'),
  route('workspace', 'GET', '/settings', settingsPage, 'owner'),
  ...askingFirst('workspace', '/settings/role', questions.askToDemote, settings.postRole),
  ...askingFirst('workspace', '/settings/remove', questions.askToRemove, settings.postRemove),
  route('workspace', 'GET', '/settings/forms', (visit) => memberFormsPage(visit), 'owner'),
  once(taking('choices', route('workspace', 'POST', '/settings/forms', postMemberForms))),
  once(taking('choices', route('workspace', 'POST', '/settings/links', settings.postLink))),
  ...askingFirst('workspace', '/settings/cancel-link', questions.askToCancelLink, settings.postCancelLink),
  once(route('workspace', 'POST', '/settings/tokens', settings.postToken)),
  ...askingFirst('workspace', '/settings/revoke-token', questions.askToRevokeToken, settings.postRevokeToken),
  route('workspace', 'GET', '/settings/revoke-app', askToRevokeApp, 'owner'),
  route('workspace', 'POST', '/settings/revoke-app', postRevokeApp),
  withinReach(taking('toolCall', route('workspace', 'POST', '/tools/read', tools.read, 'viewer'))),
  withinReach(taking('toolCall', route('workspace', 'POST', '/tools/open', tools.open, 'viewer'))),
  withinReach(taking('toolWrite', route('workspace', 'POST', '/tools/write', tools.write))),

  ...INBOX_ROUTES,
  ...SUMMARY_ROUTES,
  ...EXPORT_ROUTES,
  route('form', 'GET', '/places', placesPage),
  route('form', 'GET', '/places/door', doorPage),
  ...FILTER_ROUTES,
  ...PARTIAL_ROUTES,
  ...SHARING_ROUTES,
  ...ERASE_ROUTES,
  route('form', 'GET', '/build', builderPage),
  ...editorRoutes('form', '/edit'),
  route('form', 'GET', '/flow', flowPage),
  route('form', 'GET', '/history', (visit) => historyPage(visit)),
  route('form', 'GET', '/history/version', versionPage),
  ...askingFirst('form', '/history/rollback', askToRollBack, postRollback),
  ...askingFirst('form', '/history/close', standing.askToClose, standing.postClose),
  ...askingFirst('form', '/history/archive', standing.askToArchive, standing.postArchive),
  once(route('form', 'POST', '/history/open', standing.postOpen)),
  once(route('form', 'POST', '/history/schedule', takeSchedule)),
  route('form', 'GET', '/share', sharePage),
  route('form', 'GET', '/share/qr/svg', (visit) => downloadQr(visit, 'svg')),
  route('form', 'GET', '/share/qr/png', (visit) => downloadQr(visit, 'png')),
  route('form', 'GET', '/access', accessPage, 'owner'),
  once(taking('invitations', route('form', 'POST', '/access/invites', keys.postInvites))),
  once(route('form', 'POST', '/access/keys', keys.postKey)),
  ...askingFirst('form', '/access/rotate', keys.askToRotate, keys.postRotate),
  ...askingFirst('form', '/access/renew', keys.askToRenew, keys.postRenew),
  ...askingFirst('form', '/access/revoke', keys.askToRevoke, keys.postRevoke),
  ...askingFirst('form', '/access/remove', keys.askToRemove, keys.postRemove),
  ...INVITATION_ROUTES,
  route('form', 'GET', '/delivery', deliveryPage, 'owner'),
  once(route('form', 'POST', '/delivery', delivery.postDestination)),
  once(route('form', 'POST', '/delivery/test', delivery.postTest)),
  ...askingFirst('form', '/delivery/remove', delivery.askToRemove, delivery.postRemove),
  ...askingFirst('form', '/delivery/condition', delivery.askForCondition, delivery.postCondition),
  route('form', 'POST', '/delivery/enable', delivery.postEnable),
  once(route('form', 'POST', '/delivery/retry', delivery.postRetry)),
  ...askingFirst('form', '/delivery/replay', askToResend, postReplay),
  ...askingFirst('form', '/delivery/mail', askToMail, postMail),

  ...askingFirst('submission', '/cancel', byHand.askToCancel, byHand.postCancel),
  ...askingFirst('submission', '/admit', byHand.askToAdmit, byHand.postAdmit),
];
