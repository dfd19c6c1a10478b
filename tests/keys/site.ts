import { buildSite } from '../support/site.ts';

const FIELD = '{ key: name, type: text, label: Your name, required: true }';
export const STAFF = `access: invite
locales: [en, de]
pages:
  - fields:
      - { key: team, type: hidden }
      - { key: mood, type: text, label: 'How is {{ team }} doing?' }
      - { key: deals, type: text, label: Deals closed, required: true, when: team == 'Sales' }
  - fields: [{ key: wish, type: text, label: 'A wish for {{ team }}' }]
`;
const files = {
  'content/surveys/staff.yaml': `name: Staff survey\nanonymous: false\n${STAFF}`,
  'content/surveys/keyed.yaml': `name: Keyed\naccess: key\nfields: [${FIELD}]`,
  'content/surveys/rival.yaml': `name: Rival\naccess: key\nfields: [${FIELD}]`,
  'content/surveys/panel.yaml': `name: Panel\naccess: invite\npages:\n  - fields: [${FIELD}]\n  - fields: [{ key: city, type: text, label: City }]`,
};

export const keysSite = () => buildSite({ name: 'keys', files });
