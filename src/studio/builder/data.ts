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
  /** Each key of the live form, with the values of its options, rows and columns. Answers may be stored under any. */
  liveValues: [key: string, values: string[]][];
}

export type SentData = Omit<BuilderData, 'format'> & { format: PackedFormat };
