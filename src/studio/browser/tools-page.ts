/** Brings the page up to date after a write, without losing an agent's result or a person's typing. */
import { element } from '../../island/element.ts';
import type { OwnerResult } from '../../mcp/contracts/contract.ts';
import type { Done } from '../../mcp/contracts/proposal.ts';

/** A call that is pending when the page goes loses its result, so the page waits for a pause. */
const QUIET_MS = 300;
/** If the page is still here after this, the person chose to stay. */
const LEAVING_MS = 5000;
const KEPT_NOTICE = 'askwell-agent-notice';

const status = element('div', { role: 'status' });
let calls = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
let pending: Done | undefined;
let isLeaving = false;
let hasTyped = false;

function show(notice: string, kind = 'done'): void {
  status.replaceChildren(element('p', { className: `notice ${kind}` }, notice));
}

function leave({ notice, open }: Done): void {
  pending = undefined;
  if (!open && hasTyped) {
    show(`${notice} Reload the page to see it.`);
    return;
  }
  isLeaving = true;
  setTimeout(() => (isLeaving = false), LEAVING_MS);
  sessionStorage.setItem(KEPT_NOTICE, notice);
  if (open) location.assign(open);
  else location.reload();
}

export function watchPage(): void {
  const main = document.querySelector('main')!;
  (main.querySelector(':scope > .tabs') ?? main.firstElementChild)?.after(status);
  const kept = sessionStorage.getItem(KEPT_NOTICE);
  sessionStorage.removeItem(KEPT_NOTICE);
  if (kept) show(kept);
  addEventListener('input', () => (hasTyped = true));
  addEventListener('pageshow', () => (isLeaving = false));
}

/** The person pressed Confirm, and would otherwise think that it worked. */
export function tellFailure(error: string): void {
  show(error, 'problem');
}

export function applyToPage(done: Done): void {
  show(done.notice);
  if (done.open || done.stale?.includes(location.pathname)) pending = done;
}

/** Once another workspace is due to open, a call here would act on the wrong one. */
export function whileLeaving(): OwnerResult | undefined {
  if (!isLeaving && !pending?.open) return undefined;
  return { success: false, error: 'The page is loading, and nothing was done. Call again in a moment.' };
}

/** Keeps the page here until the call has its result. */
export async function holdingPage(call: () => Promise<OwnerResult>): Promise<OwnerResult> {
  const refusal = whileLeaving();
  if (refusal) return refusal;
  calls++;
  clearTimeout(timer);
  try {
    return await call();
  } finally {
    calls--;
    if (calls === 0 && pending) timer = setTimeout(leave, QUIET_MS, pending);
  }
}
