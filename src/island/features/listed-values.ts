import { actionFor } from '../../engine/action.ts';
import type { Input } from '../../engine/input.ts';
import { KEY_PARAMETER } from '../../engine/opening.ts';
import { askServer } from '../ask-server.ts';
import type { Feature } from '../live-form.ts';

const TIMEOUT_MS = 30_000;

/** A static page does not hold what the invitation list gave to hidden fields, so it asks. */
export const listedValues: Feature = (live) => {
  if (!live.data.action.includes(`${KEY_PARAMETER}=`)) return;
  const status = askServer<{ answers: Input }>(actionFor(live.data.action, 'status'), TIMEOUT_MS);
  const arrived = status.then(({ answers }) => {
    // The server fills them in at submission anyway.
    if (!answers) return;
    const judge = live.judge.bind(live);
    // The page judges as the server will, whatever a draft, a tool or a script writes later.
    live.judge = (input) => judge({ ...input, ...answers });
    live.fill({ ...live.verdict.input, ...answers });
  });
  // A tool's write waits, so that it meets the questions that these values bring.
  live.toolQueue = Promise.all([live.toolQueue, arrived]);
};
