import { route, type Route } from '../route.ts';
import { postPassword, showAccount, showHome } from './account.ts';
import { LINK_ROUTES } from './links.ts';
import { SETTINGS_ROUTES } from './settings.ts';
import { postSignIn, postSignOut, showSignIn } from './sign-in.ts';

export const ACCESS_ROUTES: Route[] = [
  route('public', 'GET', '/sign-in', showSignIn),
  route('public', 'POST', '/sign-in', postSignIn),
  route('person', 'POST', '/sign-out', postSignOut),
  route('person', 'GET', '', showHome),
  route('person', 'GET', '/account', showAccount),
  route('person', 'POST', '/account', postPassword),
  ...LINK_ROUTES,
  ...SETTINGS_ROUTES,
];
