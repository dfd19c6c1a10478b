export interface Invitee {
  email: string;
  label: string;
  locale: string;
  /** By the keys of hidden fields. */
  values: Record<string, string>;
}
