import type { Suite } from '../../bench';
import { nearby } from './nearby';
import { scrolling } from './scrolling';
import { fanOut, mergedTimeline } from './timelines';

export const suite: Suite = {
  'scroll, pages of 20': scrolling,
  'nearby, 100,000 places within 10 km': nearby,
  'fan-out': fanOut,
  'timeline with 5 merged authors': mergedTimeline,
};
