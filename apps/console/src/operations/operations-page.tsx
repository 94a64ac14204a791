import { Navigate } from '@tanstack/react-router';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMe } from '../api/me.js';
import { CallList } from '../calls/call-list.js';
import { PlanList } from '../calls/plans.js';
import { useWaitingPlans } from '../calls/waiting-plans.js';
import { Page, Tabs } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { Charts } from './charts.js';
import { useOpenCounts } from './counts.js';
import { FirstSteps } from './first-steps.js';
import { Queue } from './queue.js';
import { StopButton } from './stops.js';

export function OperationsPage(): ReactNode {
  return useMe().seesAllCalls ? <Operations /> : <Navigate to="/mine" replace />;
}

function Operations(): ReactNode {
  const me = useMe();
  const { waiting, unknown } = useOpenCounts();
  const plans = useWaitingPlans();
  const settled = (
    <Empty icon={CircleCheck} title="Every outcome is known">
      A call that may have reached its vendor, with no answer on record, waits here to be settled.
    </Empty>
  );
  const queue = (
    <Queue
      only={{ waitingFor: 'review' }}
      total={waiting}
      empty={<FirstSteps />}
      bulk={me.can('calls.review')}
    />
  );
  const activity = (
    <>
      <Charts />
      <CallList />
    </>
  );
  return (
    <Page title="Operations" actions={me.can('agents.manage') && <StopButton />}>
      <Tabs
        tabs={[
          { id: 'queue', label: 'Queue', count: waiting, view: queue },
          {
            id: 'unknown',
            label: 'To settle',
            count: unknown,
            view: <Queue only={{ status: 'outcome_unknown' }} total={unknown} empty={settled} />,
          },
          { id: 'plans', label: 'Plans', count: plans.review, view: <PlanList /> },
          { id: 'activity', label: 'Activity', view: activity },
        ]}
      />
    </Page>
  );
}
