import type { ReactNode } from 'react';
import type { Claim } from '#contracts';

const TAGS = [
  { type: 'Booked', text: 'Booked', tone: 'info' },
  { type: 'AtRisk', text: 'At risk', tone: 'warning' },
  { type: 'Preempting', text: 'Being pre-empted', tone: 'warning' },
];

export function CalendarTags({ claim: { conditions } }: { claim: Claim }): ReactNode {
  return TAGS.filter((tag) => conditions.some(({ type }) => type === tag.type)).map(({ type, text, tone }) => (
    <span key={type} className={`tag ${tone}`}>
      {text}
    </span>
  ));
}
