import { buildSite } from '../support/site.ts';

const FIELD = '{ key: name, type: text, label: Your name, required: true }';
const files = {
  'content/surveys/keyed.yaml': `name: Keyed\naccess: key\nfields: [${FIELD}]`,
  'content/surveys/rival.yaml': `name: Rival\naccess: key\nfields: [${FIELD}]`,
  'content/surveys/panel.yaml': `name: Panel\naccess: invite\npages:\n  - fields: [${FIELD}]\n  - fields: [{ key: city, type: text, label: City }]`,
};

export const keysSite = () => buildSite({ name: 'keys', files });
