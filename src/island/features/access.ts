import { KEY_PARAMETER } from '../../engine/opening.ts';
import type { Feature } from '../live-form.ts';

/** Sends the link's key or invitation with every request. A browser may be set to withhold the referrer. */
export const access: Feature = ({ data }) => {
  const key = new URLSearchParams(location.search).get(KEY_PARAMETER);
  if (key) data.action = data.action.replace('?', `?${KEY_PARAMETER}=${encodeURIComponent(key)}&`);
};
