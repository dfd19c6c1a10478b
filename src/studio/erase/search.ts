/** The search that an erasure began at. Its pages carry the address of the hits as `back`. */
import type { WorkspaceVisit } from '../route.ts';

export interface Origin {
  search?: string;
  /** Always a search of this workspace, whatever was sent. */
  back: string;
}

export function originOf(visit: WorkspaceVisit, back: string | null | undefined): Origin {
  const query = URL.parse(back ?? '', visit.origin)?.searchParams;
  const [search, cursor] = ['search', 'cursor'].map((name) => query?.get(name) ?? undefined);
  return { search, back: visit.workspaceUrl('/find', { search, cursor }) };
}

/** Nothing where the erasure began at a submission's own page. */
export function hitsBehind(visit: WorkspaceVisit): Origin | undefined {
  return visit.query.back ? originOf(visit, visit.query.back) : undefined;
}
