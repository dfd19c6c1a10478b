/** The forms that a visit or a tool call may see. Any other is not told apart from one that does not exist. */
import type { Membership } from '../store/accounts/person.ts';
import { findOwnedForm, formsOf, type OwnedForm, type Sources } from './owned-forms.ts';

export interface Reach extends Pick<Membership, 'workspace' | 'onlyForms'> {
  services: Sources;
}

/** For the handle of a form or of a draft. */
export function reaches({ onlyForms }: Pick<Reach, 'onlyForms'>, handle: string): boolean {
  return onlyForms === null || onlyForms.includes(handle.normalize());
}

export async function formsInReach(reach: Reach): Promise<OwnedForm[]> {
  return (await formsOf(reach.services, reach.workspace)).filter(({ handle }) => reaches(reach, handle));
}

export async function findFormInReach(reach: Reach, handle: string): Promise<OwnedForm | undefined> {
  return reaches(reach, handle) ? findOwnedForm(reach.services, reach.workspace, handle) : undefined;
}
