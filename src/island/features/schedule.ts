import { actionFor } from '../../engine/action.ts';
import { closedNotice } from '../closed-notice.ts';
import type { Feature } from '../live-form.ts';

/** A static page does not know that its form has closed since the build, so it asks. */
export const schedule: Feature = (live) => {
  fetch(actionFor(live.data.action, 'status'))
    .then((response) => response.json())
    .then(({ closedHtml }: { closedHtml?: string }) => closedNotice(live)(closedHtml))
    // The server decides at submission anyway.
    .catch(() => undefined);
};
