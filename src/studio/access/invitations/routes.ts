import { once } from '../../once.ts';
import { route, taking, type Route } from '../../route.ts';
import { chooseListPage, postFile, postPasted } from './choose-list.ts';
import { ifMailing } from './mail-form.ts';
import { remind } from './remind.ts';
import { sendList } from './send-list.ts';

const choose = ifMailing((visit) => chooseListPage(visit));

export const INVITATION_ROUTES: Route[] = [
  // A page that refused a list has the post's address, and may be opened again.
  ...['', '/file', '/pasted'].map((path) => route('form', 'GET', `/access/mail${path}`, choose, 'owner')),
  taking('list', route('form', 'POST', '/access/mail/file', ifMailing(postFile))),
  taking('invitations', route('form', 'POST', '/access/mail/pasted', ifMailing(postPasted))),
  route('form', 'GET', '/access/mail/send', ifMailing(sendList), 'owner'),
  once(taking('mail', route('form', 'POST', '/access/mail/send', ifMailing(sendList)))),
  route('form', 'GET', '/access/remind', ifMailing(remind), 'owner'),
  once(taking('mail', route('form', 'POST', '/access/remind', ifMailing(remind)))),
];
