import type { Notice } from './notice.ts';

/** Slack takes 50 blocks, and 3,000 characters in each. */
const MOST_ANSWERS = 20;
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

export function slackMessage({ title, answers, link }: Notice): object {
  const heading = shorten(title, LONGEST_LABEL);
  const shown = answers.slice(0, MOST_ANSWERS);
  const texts = shown.map(
    ({ label, text }) => `${shorten(label, LONGEST_LABEL)}\n${shorten(text, LONGEST_ANSWER)}`,
  );
  const blocks = [heading, ...texts].map(section);
  if (answers.length > MOST_ANSWERS) blocks.push(section(`And ${answers.length - MOST_ANSWERS} more.`));
  if (link) blocks.push({ type: 'section', text: { type: 'mrkdwn', text: `<${link}|Open in the Studio>` } });
  return { text: escape(heading), mrkdwn: false, unfurl_links: false, unfurl_media: false, blocks };
}
