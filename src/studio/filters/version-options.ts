import type { Definition } from '../../engine/form.ts';
import { firstLiveAt } from '../../store/publishing/history.ts';
import type { SelectOption } from '../controls.ts';
import type { FormVisit } from '../route.ts';
import { zoneOf } from '../zone.ts';

/** Each with the time that it first went live. One that `astro dev` served, or that is older than the history, has none. */
export async function versionOptions(visit: FormVisit, versions: Definition[]): Promise<SelectOption[]> {
  const times = await firstLiveAt(visit.db, visit.form.id);
  const timeZone = zoneOf(visit) ?? 'UTC';
  const format = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone });
  return versions.map(({ version }, index) => {
    const at = times.get(version);
    const mark = index ? '' : ' (latest)';
    return [version, at ? `${format.format(new Date(at))}${mark} · ${version}` : version + mark];
  });
}
