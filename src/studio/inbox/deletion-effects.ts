import { h, type Child } from 'hastscript';
import type { FormVisit } from '../route.ts';

/** A paragraph each. */
export function deletionEffects({ form: { name, definition } }: FormVisit): Child[] {
  return [
    [
      'The answers, notes, timeline and uploaded files will be removed from ',
      h('strong', h('bdi', name)),
      '. This cannot be undone.',
    ],
    ...(definition.waitlist ? ['Any place that comes free goes to the next on the waiting list.'] : []),
    ...(definition.access === 'invite' ? ['Each one’s invitation will be revoked.'] : []),
  ];
}
