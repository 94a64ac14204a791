import type { ReactNode } from 'react';
import type { Schemas } from '#client';
import { api } from '../api/client.js';
import { usePages } from '../api/queries.js';
import { ActionButton } from '../ui/button.js';
import { capital } from '../ui/format.js';
import { LongList } from '../ui/long-list.js';
import { Section } from '../ui/page.js';
import { Plain } from '../ui/plain.js';
import { Badge, Loaded, Nothing } from '../ui/states.js';
import { Time } from '../ui/time.js';

type Channel = Schemas['ChannelView'];

export const TOPICS: Record<Channel['topics'][number], string> = {
  'call.waiting': 'A call waits',
  'call.needs_consent': "A call needs a member's consent",
  'plan.waiting': 'A plan waits',
  'call.outcome_unknown': 'An outcome is unknown',
  'tool.changed': 'A tool has changed',
  'sign_in.lapsed': 'A sign-in has lapsed',
};
const TONES = { pending: 'warn', delivered: 'good', failed: 'bad' } as const;

export function Deliveries({ channels }: { channels: Channel[] }): ReactNode {
  const deliveries = usePages('deliveries', {}, { live: true });
  return (
    <Section title="Recent notices">
      <Loaded query={deliveries} empty={<Nothing>None in the last 30 days.</Nothing>}>
        {(rows) => (
          <div className="card">
            <LongList label="Notices" rows={rows} keyOf={({ id }) => id} more={deliveries.more}>
              {({ id, channel, topic, status, createdAt, attempts }) => (
                <div className="item">
                  <span className="lines">
                    <span>{topic === 'test' ? 'A test' : TOPICS[topic]}</span>
                    <span className="muted">
                      <Plain>
                        {channels.find((one) => one.id === channel)?.name ?? 'A removed channel'}
                      </Plain>
                      , <Time at={createdAt} />. <Plain>{attempts.at(-1)?.problem ?? ''}</Plain>
                    </span>
                  </span>
                  {status === 'failed' && (
                    <ActionButton run={() => api.retryDelivery({ id })}>Retry</ActionButton>
                  )}
                  <Badge tone={TONES[status]}>{capital(status)}</Badge>
                </div>
              )}
            </LongList>
          </div>
        )}
      </Loaded>
    </Section>
  );
}
