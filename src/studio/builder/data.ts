import type { Format } from '../../definition/format.ts';
import type { DraftData } from './saving/protocol.ts';
import type { PackedFormat } from './packed-format.ts';

/** What the server tells the builder when its page loads. */
export interface BuilderData {
  handle: string;
  file: string;
  text: string;
  /** A viewer may look, and change nothing. */
  isReadOnly: boolean;
  /** The source editor's address. The routes that check, save and publish are under it. */
  editorUrl: string;
  format: Format;
  draft: DraftData;
  /** The keys of the live form, under which answers may be stored. */
  liveKeys: string[];
  /** By key, the values of the live form's options, rows and columns. */
  liveValues: [key: string, values: string[]][];
}

export type SentData = Omit<BuilderData, 'format'> & { format: PackedFormat };
