/** Takes a list, as a file or pasted. It waits in the store for its preview, sealed under a key in that page's address. */
import { h, type Child } from 'hastscript';
import type { InvitationList } from '../../../accounts/invitations/list.ts';
import { readListApart } from '../../../accounts/invitations/read-apart.ts';
import { listTooLarge, NOT_UNICODE, type ListSource } from '../../../accounts/invitations/sheet.ts';
import { Refusal } from '../../../errors/refusal.ts';
import { listedKeys } from '../../../intake/listed-values.ts';
import { claimSealed, readSealed } from '../../../store/sealed-values.ts';
import { newSecret } from '../../../store/secrets.ts';
import { cardForm, inputField, selectField, textField, type SelectOption } from '../../controls.ts';
import { orRefusal, page, redirect } from '../../page.ts';
import type { FormVisit } from '../../route.ts';
import { withCode } from '../../widgets.ts';

const KEPT_SECONDS = 2 * 60 * 60;

const ENCODINGS: SelectOption[] = [
  ['windows-1252', 'Western European (windows-1252)'],
  ['windows-1250', 'Central European (windows-1250)'],
  ['windows-1251', 'Cyrillic (windows-1251)'],
  ['windows-1253', 'Greek (windows-1253)'],
  ['windows-1254', 'Turkish (windows-1254)'],
  ['windows-1256', 'Arabic (windows-1256)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['gb18030', 'Simplified Chinese (GB 18030)'],
  ['big5', 'Traditional Chinese (Big5)'],
  ['euc-kr', 'Korean (EUC-KR)'],
  ['macintosh', 'Western European on a Mac (Mac Roman)'],
  ['utf-8', 'Unicode (UTF-8)'],
];

function sealKey({ person, form, query }: FormVisit, key = query.list): string {
  return `invitation list ${key} ${person.id} ${form.id}`;
}

export async function keptList(visit: FormVisit): Promise<InvitationList | undefined> {
  return (await readSealed(visit.db, sealKey(visit)))?.value as InvitationList | undefined;
}

function columnsHelp({ form: { definition } }: FormVisit): Child {
  const keys = listedKeys(definition).map((key) => `\`${key}\``);
  const lines = [
    '`email` has the address. It is the only column that you need.',
    '`label` or `name` says who that is, in your list of invitations.',
    definition.locales.length > 1 &&
      `\`language\` chooses the language of the mail and the form: ${definition.locales.join(', ')}.`,
    keys.length > 0 &&
      `A column for a hidden field fills it in, and the person cannot change it: ${keys.join(', ')}.`,
  ];
  return h(
    'ul.muted.list-columns',
    lines.flatMap((line) => (line ? h('li', withCode(line)) : [])),
  );
}

export function chooseListPage(
  visit: FormVisit,
  faults: { file?: string; pasted?: string } = {},
  status?: number,
): Response {
  const encoding = visit.body.get('encoding') ?? undefined;
  const asksEncoding = faults.file === NOT_UNICODE || encoding !== undefined;
  const upload = cardForm(visit.formUrl('/access/mail/file'), 'Preview the file', [
    // Fields after the file are not read.
    asksEncoding ? selectField({ name: 'encoding', label: 'Encoding' }, ENCODINGS, encoding) : null,
    inputField(
      { name: 'file', label: 'Upload a list', hint: 'A CSV file or an Excel workbook.', error: faults.file },
      { type: 'file', accept: ['.csv', '.tsv', '.txt', '.xlsx'], required: true },
    ),
  ]);
  upload.properties.encType = 'multipart/form-data';
  const hint = 'Cells of a spreadsheet with their headings, or just addresses.';
  const paste = cardForm(visit.formUrl('/access/mail/pasted'), 'Preview what is pasted', [
    textField(
      { name: 'pasted', label: 'Or paste one', hint, error: faults.pasted },
      visit.body.get('pasted') ?? '',
      {
        rows: 6,
        required: true,
        spellCheck: 'false',
      },
    ),
  ]);
  return page(
    visit,
    { title: 'Mail invitations', tab: '/access', faults, status },
    h('h2', 'Mail invitations'),
    h('p', 'Each person gets a link of their own. You see a preview first, and nobody is invited twice.'),
    columnsHelp(visit),
    h('div.ways-to-list', upload, paste),
  );
}

async function takeList(
  visit: FormVisit,
  field: 'file' | 'pasted',
  source: () => ListSource,
): Promise<Response> {
  const list = await orRefusal(() => readListApart(source(), visit.form.definition));
  if (list instanceof Refusal) return chooseListPage(visit, { [field]: list.message }, list.status);
  const key = newSecret();
  await claimSealed(visit.db, sealKey(visit, key), KEPT_SECONDS, list);
  return redirect(visit, visit.formUrl('/access/mail/send', { list: key }));
}

export function postFile(visit: FormVisit): Promise<Response> {
  const { file, body } = visit;
  return takeList(visit, 'file', () => {
    if (!file?.name) throw new Refusal(400, 'Choose a file.');
    if (!file.bytes) throw listTooLarge();
    return { content: file.bytes, encoding: body.get('encoding') ?? undefined };
  });
}

export function postPasted(visit: FormVisit): Promise<Response> {
  return takeList(visit, 'pasted', () => ({ content: visit.body.get('pasted') ?? '' }));
}
