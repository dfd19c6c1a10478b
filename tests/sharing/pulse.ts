/** A staff survey in which every answer that must stay hidden is easy to find. */
export const PULSE = `fields:
  - { key: team, type: select, label: Team, options: [Sales, Support, Design, Legal] }
  - { key: score, type: nps, label: Would you recommend us? }
  - { key: role, type: select, label: Role, other: true, options: [Staff, Lead, Manager, Director] }
  - { key: perks, type: multiselect, label: Perks, options: [Gym, Bike, Lunch] }
  - { key: night, type: boolean, label: Night shifts? }
  - { key: rest, type: scale, label: Rest after nights, min: 1, max: 5, when: night }
  - { key: ratings, type: matrix, label: Ratings, rows: [Food, Creche], columns: [Poor, Good] }
  - { key: topics, type: ranking, label: Topics, options: [Pay, Hours, Tools] }
  - { key: salary, type: number, label: Salary }
  - { key: comment, type: textarea, label: Comment }
  - { key: email, type: email, label: Your email }
  - { key: phone, type: tel, label: Your phone }
  - { key: born, type: date, label: Born on }
  - { key: badge, type: number, label: Badge, unique: true }
  - { key: source, type: hidden, label: Source }
  - { key: echo, type: calculated, label: Echo, value: email }
  - { key: happy, type: calculated, label: Happy, value: score >= 7 }
  - key: children
    type: repeat
    label: Children
    max: 8
    fields: [{ key: school, type: boolean, label: At school }]
`;

const TEAMS = { Sales: 12, Support: 10, Design: 6, Legal: 2 };

export const RESPONSES = Object.entries(TEAMS)
  .flatMap(([team, size]) => Array.from({ length: size }, (_, place) => ({ team, place })))
  .map(({ team, place }, index) => {
    const night = place < ({ Sales: 6, Support: 2 }[team] ?? 0);
    return {
      team,
      score: team === 'Legal' ? 0 : 5 + (index % 6),
      role: index === 0 ? 'Director' : index < 6 ? 'Manager' : index % 2 ? 'Staff' : 'Lead',
      // One person has Gym without Bike.
      perks: index === 0 ? ['Gym'] : index < 12 ? ['Gym', 'Bike'] : ['Lunch'],
      night,
      ...(night && { rest: 1 + (index % 5) }),
      ratings: { Food: index % 3 ? 'Good' : 'Poor', ...(index < 2 && { Creche: 'Poor' }) },
      topics: index % 3 ? ['Pay', 'Hours', 'Tools'] : ['Tools', 'Pay', 'Hours'],
      salary: index === 0 ? 98_765 : 31_234 + index * 1000,
      comment: `Private remark <b>${index}</b>`,
      email: `private${index}@example.org`,
      phone: `+1 202 555 01${10 + index}`,
      born: `1984-07-${String(index + 1).padStart(2, '0')}`,
      badge: 7700 + index,
      source: index % 2 ? 'private-list' : 'private-poster',
      ...(index === 0 && { children: Array.from({ length: 6 }, () => ({ school: true })) }),
    };
  });

/** Parts of answers, as the page could print them. */
export const TRACES = [/private/i, /555 01/, /1984/, /98,?765/, /32,?234/, /7,?714/];
