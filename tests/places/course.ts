/** A sign-up for parties, with one session that has no capacity. */
export const COURSE = `seats: people
waitlist: true
editable: true
fields:
  - { key: email, type: email, label: Email, unique: true }
  - key: session
    type: select
    label: Session
    options:
      - { value: am, label: Morning, capacity: 2 }
      - { value: pm, label: Afternoon, capacity: 1 }
      - { value: none, label: Not coming }
  - { key: people, type: number, label: People }
  - { key: note, type: text, label: Note }
`;
