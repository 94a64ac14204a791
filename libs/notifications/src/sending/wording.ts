import { stringify } from '#json';
import { visibly, type Mail } from '#runtime';
import type { Item, Notice } from '../notice.js';

const MAX_LINE_LENGTH = 500;

const HEADLINES: Record<Notice['topic'], [one: string, many: string]> = {
  'call.waiting': ['A call waits for review', 'calls wait for review'],
  'call.needs_consent': ["A call waits for a member's consent", "calls wait for members' consent"],
  'plan.waiting': ['A plan waits for a decision', 'plans wait for a decision'],
  'call.outcome_unknown': ["A call's outcome is unknown", 'calls have an unknown outcome'],
  'tool.changed': ['A confirmed tool has changed', 'confirmed tools have changed'],
  'sign_in.lapsed': ['A connection needs a new sign-in', 'connections need a new sign-in'],
  test: ['A test from Countersign', 'tests from Countersign'],
};

/** Only our own words, so it is safe in a subject and in a push notification. */
function headlineOf({ topic, count }: Notice): string {
  const [one, many] = HEADLINES[topic];
  return count === 1 ? one : `${count} ${many}`;
}

/** What others wrote stays on one line, behind a label of ours. */
function linesOf({ tool, agent, connection, member, reason, arguments: given }: Item): string[] {
  const json = given?.text.replace(/\s*[\r\n]\s*/g, ' ');
  const fields = {
    Tool: tool,
    Agent: agent?.name,
    Connection: connection?.name,
    Member: member?.name,
    Why: reason,
    Arguments: json,
  };
  return Object.entries(fields).flatMap(([label, text]) =>
    text ? `${label}: ${cut(visibly(text))}` : [],
  );
}

function cut(text: string): string {
  if (text.length <= MAX_LINE_LENGTH) return text;
  return `${text.slice(0, MAX_LINE_LENGTH).replace(/\p{Cs}$/u, '')}… (cut)`;
}

function restOf({ count, items }: Notice): string[] {
  return count > items.length ? [`And ${count - items.length} more, in the console.`] : [];
}

export function webhookBody({ topic, createdAt, workspace, items }: Notice): string {
  return stringify({ type: topic, timestamp: createdAt, data: { workspace, items } });
}

export function mailOf(notice: Notice): Mail {
  const entries = notice.items.map((item) =>
    [...linesOf(item).map((line) => `> ${line}`), `Open it: ${item.url}`].join('\n'),
  );
  return {
    subject: `[Countersign] ${headlineOf(notice)}`,
    text: [`${headlineOf(notice)}.`, ...entries, ...restOf(notice)].join('\n\n'),
  };
}

/** Only our own links are `mrkdwn`. In `plain_text` nothing becomes a mention, a link or a style. */
export function slackBody(notice: Notice): string {
  const plain = (text: string): object => ({ type: 'plain_text', text, emoji: false });
  const entries = notice.items.flatMap((item) => [
    { type: 'section', text: plain(escaped(linesOf(item).join('\n'))) },
    { type: 'context', elements: [{ type: 'mrkdwn', text: `<${escaped(item.url)}|Open it>` }] },
  ]);
  const rest = restOf(notice).map((text) => ({ type: 'section', text: plain(text) }));
  const text = headlineOf(notice);
  const blocks = [{ type: 'header', text: plain(text) }, ...entries, ...rest];
  return JSON.stringify({ text, blocks, unfurl_links: false, unfurl_media: false });
}

/** Slack refuses a section of more than 3,000 characters, and an escape counts in full. */
function escaped(text: string): string {
  const safe = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return safe.length <= 3000 ? safe : `${safe.slice(0, 2990).replace(/&\w*$|\p{Cs}$/u, '')}… (cut)`;
}
