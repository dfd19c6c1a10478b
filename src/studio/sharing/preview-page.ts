/** The second step of sharing: what readers will see, and the button that makes the link. */
import { h, type Child } from 'hastscript';
import { computeShared } from '../../results/sharing/compute.ts';
import { warningsOf } from '../../results/sharing/links.ts';
import { onceField } from '../controls.ts';
import { scanningPage } from '../progress/scanning-page.ts';
import type { FormVisit } from '../route.ts';
import { moment } from '../widgets.ts';
import { askedFields, askedLink, checkAsked } from './asked-link.ts';
import { newLinkPage } from './new-link-page.ts';
import { sharedReport } from './shared-report.ts';

export async function previewPage(visit: FormVisit): Promise<Response> {
  const asked = askedLink(visit);
  const link = await checkAsked(visit, asked);
  if ('faults' in link) return newLinkPage(visit, link.faults);
  const fields = askedFields(asked);
  const change = `${visit.formUrl('/summary/links/new')}?${new URLSearchParams(fields).toString()}`;
  return scanningPage(
    visit,
    { title: 'Preview of a link', tab: '/summary' },
    async (watch): Promise<Child[]> => {
      const shared = await computeShared(visit.services.store, visit.form, link.view, watch);
      return [
        h(
          'form.card.link-preview-bar',
          { method: 'post', action: visit.formUrl('/summary/links') },
          h('h2', 'This is what readers will see'),
          h(
            'p',
            'Nothing is shared yet. The link will work until ',
            link.expiresAt ? moment(link.expiresAt) : 'it is revoked',
            '.',
          ),
          warningsOf(shared, link.view).map((warning) => h('p.notice', warning)),
          fields.map(([name, value]) => h('input', { type: 'hidden', name, value })),
          onceField(),
          h(
            'div.row',
            h('button.primary', { type: 'submit' }, 'Create the link'),
            h('a.button', { href: change }, 'Change'),
          ),
        ),
        h(
          'section.link-preview',
          { ariaLabel: 'Preview' },
          h('h2', { dir: 'auto' }, link.name),
          sharedReport(visit.form, link.view, shared),
        ),
      ];
    },
  );
}
