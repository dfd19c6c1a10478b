import type { ElementContent } from 'hast';
import type { FullLocalisedForm } from '../../i18n/localise.ts';

/** A mail to a person, before it is laid out as text and as HTML. */
export interface Letter {
  /** It holds nothing that a visitor typed. */
  subject: string;
  /** Under the form's name. */
  heading?: string;
  /** Paragraphs: `h('p', words)`, or `markdown(source, 2)`. Pass what a visitor typed through `inert`. */
  body: ElementContent[];
  answers?: { label: string; text: string }[];
  /** The one button. Its address is a path with the site's base, as `formUrl` gives it. */
  action?: { label: string; path: string };
  /** Small print. */
  note?: string;
}

/** Why a mail is not sent, as a sentence for the owner. */
export interface Withheld {
  withheld: string;
}

/** A mail whose recipient is known, and which is worded only if it may go. */
export interface Addressed {
  to: string;
  localised: FullLocalisedForm;
  /** Its form's mails have links, so none goes out where the server does not know its own address. */
  needsOrigin: boolean;
  /** It tells of what the person did not do and cannot know, such as moving up. */
  isNews?: boolean;
  write(): Promise<Letter | Withheld>;
}
