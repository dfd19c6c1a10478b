import type { SourceFile } from '../../definition/folder.ts';
import { workingCopy, type WorkingCopy } from '../../editing/working-copy.ts';
import type { Refusal } from '../../errors/refusal.ts';
import type { FormVisit, WorkspaceVisit } from '../route.ts';

/** It has no `form` while the form is only a draft. */
export type EditorVisit = WorkspaceVisit & Partial<FormVisit>;

/** What the editor's page shows. */
export interface EditorState {
  copy: WorkingCopy;
  /** What is on the screen, saved or not. */
  edit: SourceFile;
  /** Of the saved text that the edit began from. */
  revision: string;
  /** Why a save was turned down. */
  refusal?: Refusal;
}

/** Of the form, or of the draft that the address names. */
export function editedHandle({ form, params }: EditorVisit): string {
  return form?.handle ?? params.handle!;
}

export function editorUrl(visit: EditorVisit, path = '', handle = editedHandle(visit)): string {
  const draft = `/drafts/${encodeURIComponent(handle)}`;
  return visit.formUrl?.(`/edit${path}`) ?? visit.workspaceUrl(draft + path);
}

export function copyOf(visit: EditorVisit): Promise<WorkingCopy> {
  return workingCopy(visit.services, visit.workspace, editedHandle(visit).normalize());
}

export function builderUrl(visit: EditorVisit, handle?: string): string {
  return visit.formUrl?.('/build') ?? editorUrl(visit, '/build', handle);
}
