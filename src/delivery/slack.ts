import type { Notice } from './notice.ts';

/** Slack takes 50 blocks, and 3,000 characters in each. */
const MOST_ENTRIES = 20;
const LONGEST_LABEL = 150;
const LONGEST_ANSWER = 1000;
const LONGEST_BLOCK = 3000;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text;
}

/** Mentions and links are written in angle brackets, so none is left. */
function escape(text: string): string {
  const escaped = text.replace(/[&<>]/g, (character) => ENTITIES[character]!);
  return shorten(escaped, LONGEST_BLOCK).replace(/&[a-z]*…$/, '…');
}

/** Plain text: Slack reads no formatting, mention or emoji code in it. */
function section(text: string): object {
  return { type: 'section', text: { type: 'plain_text', text: escape(text), emoji: false } };
}

export function slackMessage({ title, entries, link }: Notice): object {
  const heading = shorten(title, LONGEST_LABEL);
  const blocks = [
    section(heading),
    ...entries
      .slice(0, MOST_ENTRIES)
      .map(({ label, text }) =>
        section(`${shorten(label, LONGEST_LABEL)}\n${shorten(text, LONGEST_ANSWER)}`),
      ),
  ];
  if (entries.length > MOST_ENTRIES) blocks.push(section(`And ${entries.length - MOST_ENTRIES} more.`));
  if (link) blocks.push({ type: 'section', text: { type: 'mrkdwn', text: `<${link}|Open in the Studio>` } });
  return { text: escape(heading), mrkdwn: false, unfurl_links: false, unfurl_media: false, blocks };
}
