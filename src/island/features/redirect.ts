import type { Feature } from '../live-form.ts';
import { LEAVE_DELAY_MS } from '../submit.ts';

function leaveFor(address: string): void {
  // A frame cancels this, and has the whole page go instead.
  const leaving = new CustomEvent('askwell:leave', { detail: address, cancelable: true });
  if (dispatchEvent(leaving)) location.href = address;
}

/** Follows an ending that leads to another page. */
export const redirect: Feature = (live) => {
  live.on('askwell:sent', () => {
    const address = live.sent!.ending?.redirect;
    if (address) setTimeout(leaveFor, LEAVE_DELAY_MS, address);
  });
};
