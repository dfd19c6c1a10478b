import type { Feature } from '../live-form.ts';
import { drafts } from './drafts.ts';

/** The page at an edit link or a resume link neither reads the device's draft nor leaves one. */
export const draftsUnlessBack: Feature = (live) => {
  if (!live.data.back) drafts(live);
};
