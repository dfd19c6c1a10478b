/** What the links to a stored response and to saved answers have in their queries. No field's key starts with `_`. */
export const EDIT_PARAMETER = '_edit';
export const RESUME_PARAMETER = '_resume';
/** Names the stored answers that an edit began from. */
export const BASE_PARAMETER = '_base';
/** With `_edit`: the page that asks before it cancels. */
export const CANCEL_PARAMETER = '_cancel';
/** With either: the page that follows a save. */
export const SAVED_PARAMETER = '_saved';
/** Lets the thanks page of a plain post show the edit link, for a few minutes. */
export const TICKET_PARAMETER = '_ticket';

/** Whether a query, or a whole address, has either link's secret. */
export function namesBackLink(address: string): boolean {
  return /(^|[?&])_(edit|resume)=/.test(address);
}

export function withoutBackLinks(query: string): string {
  return query
    .split('&')
    .filter((part) => !namesBackLink(part))
    .join('&');
}
