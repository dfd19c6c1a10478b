/** `askwell invite send` and `askwell invite remind`. */
import { createReadStream } from 'node:fs';
import { getSystemErrorMessage } from 'node:util';
import { planInvitations, queueInvitations } from '../accounts/invitations/invite.ts';
import { readList, type InvitationList, type LeftOut } from '../accounts/invitations/list.ts';
import {
  faultsIn,
  oneOfEachLanguage,
  ownWords,
  previewMail,
  refuseUnlessInviting,
  refuseUnlessMailGoes,
  type Mailing,
  type MailPreview,
} from '../accounts/invitations/mailing.ts';
import { planReminders, previewReminders, queueReminders } from '../accounts/invitations/remind.ts';
import { LIST_LIMITS, listTooLarge, NOT_UNICODE } from '../accounts/invitations/sheet.ts';
import { personName } from '../accounts/invitations/standing.ts';
import type { OwnWords } from '../delivery/letters/invitation.ts';
import { whyNoMail } from '../services/mail-readiness.ts';
import { counted } from '../i18n/counted.ts';
import { listedKeys } from '../intake/listed-values.ts';
import { deliverNow, printSome } from './invite-delivery.ts';
import { formCommand, type FormContext } from './with-form.ts';

const MAIL_ARGS = {
  'dry-run': { type: 'boolean', description: 'Print who would be mailed, and the mail, and send nothing' },
  subject: { type: 'string', description: 'In place of the built-in subject' },
  message: {
    type: 'string',
    description: 'In place of the built-in first sentence. Takes {{ label }} and hidden keys',
  },
} as const;

async function openMailing(context: FormContext, isDryRun = false): Promise<Mailing> {
  const mailing = { ...context, db: context.store.db };
  await refuseUnlessInviting(mailing);
  if (!isDryRun) refuseUnlessMailGoes(mailing);
  return mailing;
}

function wordsIn(args: OwnWords, keys: string[]): OwnWords {
  const words = ownWords(args.subject, args.message);
  const { subject, message } = faultsIn(words, keys);
  if (subject ?? message) throw new Error(subject ?? message);
  return words;
}

async function bytesOf(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === '-'
      ? process.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > LIST_LIMITS.megabytes * 1_000_000) throw listTooLarge();
      chunks.push(chunk);
    }
  } catch (cause) {
    const { errno } = cause as NodeJS.ErrnoException;
    if (errno === undefined) throw cause;
    throw new Error(`Cannot read ${file}: ${getSystemErrorMessage(errno)}.`, { cause });
  }
  return Buffer.concat(chunks);
}

async function listIn(
  file: string,
  encoding: string | undefined,
  { form }: Mailing,
): Promise<InvitationList> {
  return readList({ content: await bytesOf(file), encoding }, form).catch((cause: unknown) => {
    if ((cause as Error).message !== NOT_UNICODE) throw cause;
    throw new Error(`${NOT_UNICODE} For Western European letters, add --encoding windows-1252.`, { cause });
  });
}

function printPreview(mailing: Mailing, names: string[], mails: MailPreview[]): void {
  for (const name of names) console.log(name);
  for (const { subject, text } of mails) console.log(`\nSubject: ${subject}\n\n${text}`);
  console.log(`Would mail ${counted(names.length, 'person', 'people')}. Nothing was sent.`);
  const unset = whyNoMail(mailing);
  if (unset) console.error(`As it is, no mail can go out, because ${unset}.`);
}

const rowLine = ({ row, cause }: LeftOut): string => `Row ${row}: ${cause}.`;

export const send = formCommand(
  'send',
  'Mail a link to each row of a list, but to nobody twice',
  {
    file: {
      type: 'positional',
      required: true,
      description: 'A CSV or .xlsx file with a column “email”, or -',
    },
    ...MAIL_ARGS,
    'skip-bad': { type: 'boolean', description: 'Mail the sound rows of a list that has bad ones' },
    again: {
      type: 'boolean',
      description: 'Also invite those who were removed, or whose response was deleted',
    },
    encoding: { type: 'string', description: 'Of a file that is not Unicode, such as windows-1252' },
  },
  async (context, args) => {
    const since = new Date().toISOString();
    const { 'dry-run': isDryRun, again = false } = args;
    const mailing = await openMailing(context, isDryRun);
    const list = await listIn(args.file, args.encoding, mailing);
    const words = wordsIn(args, Object.keys(list.people[0]?.values ?? {}));
    const { toMail, invited, leftOut, ended, warnings } = await planInvitations(mailing, list, again);
    for (const remark of [...list.remarks, ...warnings]) console.error(remark);
    if (invited.length > 0) console.error(`Invited already: ${counted(invited.length, 'person', 'people')}.`);
    printSome(leftOut.map(rowLine), 'Further rows that are left out', isDryRun ? Infinity : undefined);
    if (ended > 0) console.error('To invite those who were removed too, add --again.');
    printSome(list.bad.map(rowLine), 'Further bad rows', isDryRun ? Infinity : 200);
    if (isDryRun) {
      const mails = oneOfEachLanguage(toMail).map((person) =>
        previewMail(mailing, { ...words, kind: 'invitation', person }),
      );
      printPreview(mailing, toMail.map(personName), mails);
    }
    if (list.bad.length > 0 && !args['skip-bad']) {
      const bad = counted(list.bad.length, 'bad row');
      throw new Error(
        `Nobody was mailed, as the list has ${bad}. Mend it, or add --skip-bad to mail the others.`,
      );
    }
    if (isDryRun) return;
    await queueInvitations(mailing, toMail, { words, again });
    await deliverNow(context, since);
  },
);

export const remind = formCommand(
  'remind',
  'Mail a reminder to those of a list who have not answered',
  MAIL_ARGS,
  async (context, args) => {
    const since = new Date().toISOString();
    const mailing = await openMailing(context, args['dry-run']);
    const words = wordsIn(args, listedKeys(mailing.form));
    const { toMail, leftOut } = await planReminders(mailing);
    if (leftOut.length > 0) console.error(`Left out. ${leftOut.join(' ')}`);
    if (args['dry-run']) {
      printPreview(mailing, toMail.map(personName), await previewReminders(mailing, toMail, words));
      return;
    }
    await queueReminders(mailing, toMail, words);
    await deliverNow(context, since);
  },
);
