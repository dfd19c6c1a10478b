import { buildSite } from '../support/site.ts';

/** The same two forms in any workspace: `apply` takes keys and files, and `panel` takes invitations. */
export function siteIn(workspace: string) {
  const name = '{ key: name, type: text, label: Your name, required: true }';
  const cv = '{ key: cv, type: file, label: Your CV }';
  const files = {
    'content/surveys/apply.yaml': `name: Apply\nworkspace: ${workspace}\naccess: key\nfields: [${name}, ${cv}]\n`,
    'content/surveys/panel.yaml': `name: Panel\nworkspace: ${workspace}\naccess: invite\nfields: [${name}]\n`,
  };
  return buildSite({ name: `in-${workspace}`, files });
}
