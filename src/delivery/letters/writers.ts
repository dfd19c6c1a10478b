import type { LetterKind } from '../../store/deliveries/tables.ts';
import { writeInvitation } from './invitation.ts';
import type { Writer } from './letter.ts';

/** Who words each kind of mail that `queueMail` takes. */
export const WRITERS: Record<LetterKind, Writer> = {
  invitation: writeInvitation,
  reminder: writeInvitation,
};
