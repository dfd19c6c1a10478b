import type { ComponentType } from 'preact';
import type { Path } from '../../editing/document/index.ts';
import { Endings, LogicSummary } from './logic/index.ts';
import { Preview } from './preview/preview.tsx';
import { Notices } from './saving/notices.tsx';
import { PublishButton, SaveStatus } from './saving/status.tsx';
import { Source } from './source/source.tsx';
import { FieldSettings, FormSettings, OptionSettings, PageSettings } from './settings/panels.tsx';
import { Translations } from './translations/translations.tsx';

type At = ComponentType<{ path: Path }>;
/** `omit` names the keys that the canvas edits. */
type Beside = ComponentType<{ path: Path; omit: string[] }>;

interface Slots {
  /** In the side pane, for the selected question or page. */
  FieldSettings?: Beside;
  PageSettings?: Beside;
  /** In an option's dialog. The option may be plain text, or a map. */
  OptionSettings?: Beside;
  /** Whole views. */
  FormSettings?: ComponentType;
  Translations?: ComponentType;
  /** At the foot of the canvas. */
  Endings?: ComponentType;
  /** A line on the card of a question or page that has a `when`. */
  LogicSummary?: At;
  /** In the header. */
  SaveStatus?: ComponentType;
  PublishButton?: ComponentType;
  /** Under the header. */
  Notices?: ComponentType;
  /** The side pane, while each is chosen. */
  Preview?: ComponentType;
  Source?: ComponentType;
}

export const SLOTS: Slots = {};

// Settings and translations
Object.assign(SLOTS, {
  FieldSettings,
  PageSettings,
  OptionSettings,
  FormSettings,
  Translations,
} satisfies Slots);

// Logic
Object.assign(SLOTS, { Endings, LogicSummary });

// Saving, preview and source
Object.assign(SLOTS, { SaveStatus, PublishButton, Notices, Preview, Source } satisfies Slots);
