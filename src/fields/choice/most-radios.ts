/** Radios show every option at once, which stops helping when they no longer fit a phone's screen. */
export const MOST_RADIOS = 10;
