/** How many different values a question keeps. Past them, exact figures take further passes. That keeps memory flat. */
export interface Room {
  whole: number;
  group: number;
}

export const MOST_VALUES: Room = { whole: 20_000, group: 1000 };

const MOST_IN_ALL = 500_000;

/** Enough for each point of a short scale, and for every pass to come closer to the median. */
const FEWEST = 64;

/** The wholes share one half of a summary's room, and the groups the other. `questions` are those of free numbers. */
export function roomFor(questions: number, groups: number): Room {
  const shared = (parts: number, most: number): number =>
    Math.max(FEWEST, Math.min(most, Math.floor(MOST_IN_ALL / 2 / parts)));
  return {
    whole: shared(questions, MOST_VALUES.whole),
    group: shared(questions * groups, MOST_VALUES.group),
  };
}
