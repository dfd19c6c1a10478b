import type { Studio } from '../studio/support.ts';

export const INBOX = '/studio/w/default/forms/everything';
export const LOS_ANGELES = 'America/Los_Angeles';
export const TENTH = { from: '2025-12-10', to: '2025-12-10' };

/** 10 December has the first two in UTC, and the last two in Los Angeles. */
const PEOPLE = [
  ['2025-12-10T03:00:00.000Z', { name: 'Early', talks: 2, role: 'staff', ratings: { Food: 'Poor' } }],
  ['2025-12-10T20:00:00.000Z', { name: 'Noon', talks: 6, role: 'staff', guests: [{ vegan: true }] }],
  ['2025-12-11T05:00:00.000Z', { name: 'Late', role: 'Student' }],
] as const;

/** Gives a function that says whose ids a text holds. */
export async function addPeople(studio: Studio) {
  const names = new Map<string, string>();
  for (const [at, answers] of PEOPLE) {
    const id = await studio.submit('everything', answers);
    await studio.store.db.updateTable('submissions').set({ submitted_at: at }).where('id', '=', id).execute();
    names.set(id, answers.name);
  }
  return (text: string) => [...names].flatMap(([id, name]) => (text.includes(id) ? name : []));
}
