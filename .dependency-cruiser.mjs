/** The folders of src/, lowest first. Each imports only from those before it. docs/architecture.md gives their jobs. */
export const ROOMS = [
  ['engine'],
  ['i18n', 'syntax', 'markup', 'look', 'fields'],
  ['config', 'errors', 'island', 'tools', 'definition', 'render', 'bundle', 'store'],
  ['catalogue', 'check', 'importers', 'templates', 'services'],
  ['intake', 'results', 'delivery', 'accounts', 'editing', 'publishing', 'samples'],
  ['discovery', 'mcp', 'studio'],
  ['http'],
  ['client', 'doctor', 'cli', 'site'],
].flat();

const inRooms = (rooms) => `^src/(${rooms.join('|')})/`;

function forbid(name, from, to) {
  return { name, severity: 'error', from, to };
}

export default {
  forbidden: [
    forbid('no-cycle', {}, { circular: true }),
    forbid('every-file-is-in-a-room', { path: '^src/', pathNot: inRooms(ROOMS) }, {}),
    ...ROOMS.map((room, index) =>
      forbid(
        `${room}-imports-only-from-below`,
        { path: inRooms([room]) },
        { path: '^(src|integrations)/', pathNot: inRooms(ROOMS.slice(0, index + 1)) },
      ),
    ),
  ],
  options: { tsPreCompilationDeps: true, includeOnly: '^(src|integrations)/' },
};
