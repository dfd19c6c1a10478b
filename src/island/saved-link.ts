/** A draft that was also saved for later remembers its link. Sending the draft after a reload then still ends the link. */
import { draftName, readDraft } from './draft-store.ts';
import type { LiveForm } from './live-form.ts';
import { responseOf } from './submit.ts';

const PREFIX = 'askwell:later:';

/** Storage may be forbidden or full. The link then lasts as long as the page. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function rememberLink(live: LiveForm, secret?: string): void {
  const name = PREFIX + draftName(live);
  if (live.data.form.drafts === false) return;
  attempt(() =>
    secret ? localStorage.setItem(name, `${responseOf(live.key)} ${secret}`) : localStorage.removeItem(name),
  );
}

/** Forgets every link whose draft is gone. */
export function sweepLinks(): void {
  attempt(() => {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX) && !readDraft(localStorage, name.slice(PREFIX.length)))
        localStorage.removeItem(name);
    }
  });
}

export function recallLink(live: LiveForm): string | undefined {
  sweepLinks();
  return attempt(() => {
    const [, response, secret] =
      /^(\S+) (awr_\w+)$/.exec(localStorage.getItem(PREFIX + draftName(live))!) ?? [];
    return response === responseOf(live.key) ? secret : undefined;
  });
}

export function dropDraft(live: LiveForm): void {
  attempt(() => localStorage.removeItem(draftName(live)));
}
