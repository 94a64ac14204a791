import type { ReactNode } from 'react';
import { useMe } from '../api/me.js';
import { useRead } from '../api/queries.js';
import { CallList } from '../calls/call-list.js';
import { StopButton } from '../operations/stops.js';
import { Advice } from '../rules/advice.js';
import { Rules } from '../rules/rules.js';
import { Page, Tabs } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { AgentSettings } from './agent-settings.js';
import { Version } from './agents-page.js';
import { GrantList } from './grant-list.js';
import { Keys } from './keys.js';
import { ModeForm } from './mode-form.js';
import { MODES } from './modes.js';
import { PublishButton } from './publish.js';
import { TryCall } from './try-call.js';

const back = { to: '/agents', label: 'Agents' } as const;

export function AgentPage({ id }: { id: string }): ReactNode {
  const me = useMe();
  const query = useRead('agent', { id });
  const { data: agent } = query;
  const isLooser = useRead('agentChanges', { id }).data?.released.length;
  if (!agent)
    return (
      <Page title="Agent" back={back}>
        <Loaded query={query}>{() => null}</Loaded>
      </Page>
    );

  const manages = me.managesAgent(agent);
  const { label, about } = MODES[agent.mode];
  const review = (
    <div className="stack loose">
      {manages && <ModeForm agent={agent} />}
      <Rules agent={agent} />
      {me.can('agents.manage') && <Advice agent={id} />}
    </div>
  );
  return (
    <Page
      title={agent.name}
      badge={<Version of={agent.version} />}
      about={
        isLooser
          ? `${label} from the next publish. Until then the stricter mode applies.`
          : `${label}. ${about}`
      }
      back={back}
      actions={
        manages && (
          <>
            <StopButton agent={id} />
            <PublishButton agent={agent} />
          </>
        )
      }
    >
      <Tabs
        tabs={[
          { id: 'tools', label: 'Tools', view: <GrantList agent={agent} /> },
          { id: 'review', label: 'Mode and rules', view: review },
          manages && { id: 'keys', label: 'Keys', view: <Keys agent={agent} /> },
          manages && { id: 'try', label: 'Try it', view: <TryCall agent={agent} /> },
          { id: 'calls', label: 'Calls', view: <CallList only={{ agent: id }} /> },
          manages && { id: 'settings', label: 'Settings', view: <AgentSettings agent={agent} /> },
        ]}
      />
    </Page>
  );
}
