import type { SourceFile } from '../../definition/folder.ts';
import type { WorkingCopy } from '../../editing/working-copy.ts';
import type { Refusal } from '../../errors/refusal.ts';
import type { FormVisit, WorkspaceVisit } from '../route.ts';

/** It has no `form` while the form is only a draft. */
export type EditorVisit = WorkspaceVisit & Partial<FormVisit>;

/** What the editor's page shows. */
export interface Editing {
  copy: WorkingCopy;
  /** What is on the screen, saved or not. */
  edit: SourceFile;
  /** Of the saved text that the edit began from. */
  revision: string;
  /** Why a save was turned down. */
  refusal?: Refusal;
}

export function editorUrl(visit: EditorVisit, handle: string, path = ''): string {
  return (
    visit.formUrl?.(`/edit${path}`) ?? visit.workspaceUrl(`/drafts/${encodeURIComponent(handle)}${path}`)
  );
}
