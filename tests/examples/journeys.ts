import { expect } from 'vitest';
import type { Step } from './hands.ts';

export interface Journey {
  handle: string;
  query?: string;
  pages: Step[][];
  /** The last button, where it is not Submit. */
  submit?: string;
  thanks: string;
  stored: Record<string, unknown>;
}

const ABSTRACT = 'How a form can branch, page and repeat with no script at all.';

export const JOURNEYS: Journey[] = [
  {
    handle: 'nps',
    query: '?source=email',
    pages: [
      [
        { tick: '6', of: 'How likely' },
        { type: 'Faster replies', into: 'What should we do better?' },
      ],
    ],
    thanks: 'We are sorry to have let you down.',
    stored: { score: 6, improve: 'Faster replies', source: 'email' },
  },
  {
    handle: 'meetup',
    pages: [
      [
        { tick: '4', of: 'How satisfied' },
        { tick: '3', of: 'How technical' },
        { tick: 'Self-employed' },
        { tick: 'Testing' },
        { tick: 'Careers' },
        { type: '25', into: 'How many minutes' },
        { tick: 'No', of: 'Would you come again?' },
        { type: 'More chairs', into: 'What should we change?' },
      ],
    ],
    thanks: 'See you in autumn.',
    stored: {
      overall: 4,
      talks: 3,
      role: 'own',
      topics: ['Testing', 'Careers'],
      travel: 25,
      again: false,
      comments: 'More chairs',
    },
  },
  {
    handle: 'call-for-talks',
    pages: [
      [
        { type: 'Zoë', into: 'Your name' },
        { type: 'zoe@example.com', into: 'Your email' },
        { type: 'Plain forms', into: 'Title of the talk' },
        { type: ABSTRACT, into: 'What will the audience learn?' },
        { tick: '20 minutes' },
        { type: '2030-03-27', keys: '03272030', into: 'From which day' },
        { tick: 'I agree to follow the code of conduct' },
      ],
    ],
    thanks: 'We reply to every proposal',
    stored: {
      name: 'Zoë',
      email: 'zoe@example.com',
      title: 'Plain forms',
      abstract: ABSTRACT,
      length: '20 minutes',
      available: '2030-03-27',
      conduct: true,
    },
  },
  {
    handle: 'event',
    pages: [
      [
        { type: 'Zoë', into: 'Your name' },
        { type: 'zoe@example.com', into: 'Your email' },
        { tick: 'Student, €10' },
        { attach: 'card.pdf', to: 'your student card' },
      ],
      [
        { type: '09:30', keys: '0930A', into: 'When will you arrive?' },
        { tick: 'Yes', of: 'Will you stay for lunch, Zoë?' },
        { tick: 'Vegan' },
        { tick: 'Other' },
        { type: 'No nuts', into: 'Please specify' },
      ],
      [
        { press: 'Add' },
        { type: 'Ana', into: 'Name', of: 'Guest 1' },
        { tick: 'No', of: 'Guest 1' },
        { press: 'Add another' },
        { type: 'Rui', into: 'Name', of: 'Guest 2' },
        { tick: 'Yes', of: 'Guest 2' },
        { type: '7', into: 'How old are they?', of: 'Guest 2' },
        { tick: 'We will follow the code of conduct' },
      ],
      [],
    ],
    submit: 'Register',
    thanks: 'You are registered, Zoë. Please bring €40 on the day.',
    stored: {
      name: 'Zoë',
      email: 'zoe@example.com',
      ticket: 'student',
      student_card: expect.objectContaining({ name: 'card.pdf', type: 'application/pdf' }),
      arrival: '09:30',
      lunch: true,
      diet: ['vegan', 'other'],
      diet_other: 'No nuts',
      guests: [
        { name: 'Ana', child: false },
        { name: 'Rui', child: true, years: 7 },
      ],
      total: 40,
      conduct: true,
    },
  },
  {
    handle: 'study',
    query: '?participant=1042',
    pages: [
      [{ tick: 'I am 18 or older, and agree that my answers are used for research' }, { tick: 'Yes' }],
      [
        { tick: 'By bicycle' },
        { type: '2.5', into: 'How many kilometres' },
        { type: '4', into: 'On how many days' },
      ],
      [
        { tick: 'Good', of: 'Pavements' },
        { tick: 'Poor', of: 'Cycle lanes' },
        { tick: 'Fair', of: 'Public transport' },
        { pick: 'Safety', from: 'Place 1' },
        { pick: 'Cost', from: 'Place 2' },
        { pick: 'Speed', from: 'Place 3' },
      ],
      [{ type: '34', into: 'How old are you?' }],
    ],
    thanks: 'You travel about 20 km a week',
    stored: {
      consent: true,
      commutes: true,
      participant: '1042',
      mode: 'bicycle',
      distance: 2.5,
      days: 4,
      weekly_km: 20,
      ratings: { pavements: 'good', cycle_lanes: 'poor', transit: 'fair' },
      priorities: ['safety', 'cost', 'speed'],
      years: 34,
    },
  },
];
