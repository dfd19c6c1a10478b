import type { WorkingCopy } from '../../../editing/working-copy.ts';
import { editorUrl, type EditorVisit } from '../../editor/state.ts';
import { route, taking, type Route } from '../../route.ts';
import { checkDraft, endPreview, searchPreview } from '../preview/actions.ts';
import { previewFrame } from '../preview/frame-page.ts';
import { liveText, savedState, syncDraft } from './actions.ts';
import type { DraftData } from './protocol.ts';
import { listColumns } from '../../editor/list-columns.ts';

/** What the builder's script calls, under the source editor's `path`. */
export function draftRoutes(level: 'form' | 'workspace', path: string): Route[] {
  return [
    taking('draft', route(level, 'POST', `${path}/sync`, syncDraft)),
    taking('draft', route(level, 'POST', `${path}/live`, liveText)),
    taking('draft', route(level, 'POST', `${path}/preview/check`, checkDraft, 'viewer')),
    taking('draft', route(level, 'POST', `${path}/preview/ending`, endPreview, 'viewer')),
    taking('draft', route(level, 'POST', `${path}/preview/options`, searchPreview, 'viewer')),
    taking('draft', route(level, 'POST', `${path}/list-columns`, listColumns, 'viewer')),
    route(level, 'GET', `${path}/preview`, previewFrame),
  ];
}

export function draftData(visit: EditorVisit, copy: WorkingCopy): DraftData {
  const { site } = visit.services;
  const under = (path: string): string => editorUrl(visit, path);
  return {
    saved: savedState(copy, copy.current!.file),
    person: { id: visit.person.id, name: visit.person.name },
    workspace: copy.workspace,
    isDev: !!site.contentFolder,
    urls: {
      sync: under('/sync'),
      live: under('/live'),
      check: under('/preview/check'),
      ending: under('/preview/ending'),
      options: under('/preview/options'),
      columns: under('/list-columns'),
      frame: under('/preview'),
      files: under('/files'),
      download: under('/download'),
      publish: under('/publish'),
      signIn: visit.url('/sign-in', { next: new URL(visit.request.url).pathname }),
      forms: visit.workspaceUrl(),
    },
  };
}
