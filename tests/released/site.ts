/** The third version of `visit`. The store holds the two before it. */
const VISIT = `name: { en: Your visit, pt: A sua visita }
locales: [en, pt]
pages:
  - title: { en: About you, pt: Sobre si }
    fields:
      - { type: note, text: { en: Two minutes., pt: Dois minutos. } }
      - { key: name, type: text, label: { en: Your name, pt: O seu nome }, required: true }
      - type: group
        label: Contact
        fields:
          - { key: email, type: email, label: Email }
          - { key: website, type: url, label: Website }
          - { key: phone, type: tel, label: Phone }
      - key: role
        type: select
        label: { en: Role, pt: Função }
        other: true
        shuffle: true
        options:
          - { value: student, label: { en: Student, pt: Estudante } }
          - { value: staff, label: { en: Member of staff, pt: Funcionário } }
      - { key: employer, type: text, label: Employer, when: role == 'staff' }
      - { key: badge, type: badge, label: Badge, prefix: B }
      - { key: age, type: number, label: Age, min: 0, max: 120 }
      - { key: coming, type: boolean, label: Coming again?, required: true }
      - { key: source, type: hidden, default: direct }
  - title: { en: Next time, pt: Da próxima vez }
    when: coming
    fields:
      - { key: day, type: date, label: Day }
      - { key: arrival, type: time, label: Arrival }
      - { key: departure, type: datetime, label: Departure }
      - key: drinks
        type: multiselect
        label: Drinks
        other: true
        options: [{ value: tea, label: { en: Tea, pt: Chá } }, Milk; warm, { value: none, exclusive: true }]
      - key: guests
        type: repeat
        label: Guests
        max: 3
        fields:
          - { key: guest, type: text, label: Name of the guest, required: true }
          - { key: years, type: number, label: Age of the guest }
          - { key: seat, type: boolean, label: Child seat?, when: years < 6 }
          - key: pets
            type: repeat
            label: Pets
            max: 2
            fields: [{ key: kind, type: select, label: Kind, options: [{ value: cat, label: Cat }, dog] }]
        checks: [{ assert: years <= 120, message: Check the age. }]
      - { key: party, type: calculated, label: Party size, value: count(guests) + 1 }
  - title: { en: Your view, pt: A sua opinião }
    fields:
      - { key: talks, type: scale, label: Talks, min: 1, max: 7 }
      - { key: venue, type: satisfaction, label: Venue }
      - { key: score, type: nps, label: Would you recommend us? }
      - key: ratings
        type: matrix
        label: Ratings
        shuffle: true
        rows: [food, { value: music, label: Music, pinned: true }]
        columns: [{ value: poor, label: { en: Poor, pt: Mau } }, { value: good, label: { en: Good, pt: Bom } }]
      - { key: topics, type: ranking, label: Topics, options: [Design, Code, Data] }
      - { key: comment, type: textarea, label: 'Anything else, {{ name }}?' }
      - { key: status, type: text, label: Membership }
      - { key: receipt, type: file, label: Receipt, accept: [.txt] }
      - { key: papers, type: file, label: Papers, multiple: true, max: 2 }
      - { key: quote, type: consent, label: You may quote me }
checks: [{ assert: departure >= today(), message: Leave later. }]
thanks: [{ when: score >= 9, text: 'Thanks, {{ name }}.' }, { text: Thanks. }]
`;

const BADGE = `export default {
  extends: 'text',
  description: 'The code on a badge.',
  settings: { prefix: 'What the code starts with.' },
  read: (raw) => (typeof raw === 'string' ? raw.toUpperCase() : raw),
  check: (code, settings) => code.startsWith(settings.prefix),
};
`;

const NAME = '{ key: name, type: text, label: Your name, required: true }';

/** The files that the release served last. A change here makes a version that the recorded results lack. */
export const RELEASED_SITE = {
  'src/field-types/badge.ts': BADGE,
  'content/surveys/visit.yaml': VISIT,
  'content/surveys/apply.yaml': `name: Apply\naccess: key\nfields: [${NAME}, { key: cv, type: file, label: CV }]\n`,
  'content/surveys/panel.yaml': `name: Panel\naccess: invite\nfields: [${NAME}]\n`,
  'content/surveys/places.yaml': `name: Places\nkind: feedback\nworkspace: sales\nlimit: 2\nfields: [${NAME}]\n`,
};
