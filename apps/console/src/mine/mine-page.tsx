import { Link } from '@tanstack/react-router';
import { CircleCheck, Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMe } from '../api/me.js';
import { useAll } from '../api/queries.js';
import { CallList } from '../calls/call-list.js';
import { PlanList } from '../calls/plans.js';
import { useWaitingPlans } from '../calls/waiting-plans.js';
import { MySignIn } from '../connections/my-sign-in.js';
import { Queue } from '../operations/queue.js';
import { Page, Tabs } from '../ui/page.js';
import { Plain } from '../ui/plain.js';
import { Empty, Loaded } from '../ui/states.js';
import { useMyRequests } from './requests.js';

export function MinePage(): ReactNode {
  const me = useMe();
  const requests = useMyRequests().data?.length;
  const plans = useWaitingPlans();
  const none = (
    <Empty icon={CircleCheck} title="Nothing needs your consent">
      When an agent wants to use a connection for you, and you have chosen to be asked, it asks
      here.
    </Empty>
  );
  return (
    <Page title="Mine">
      <Tabs
        tabs={[
          {
            id: 'requests',
            label: 'Requests',
            count: requests,
            view: <Queue only={{ waitingFor: 'consent', person: me.id }} empty={none} />,
          },
          { id: 'plans', label: 'Plans', count: plans.consent, view: <PlanList /> },
          { id: 'connections', label: 'Connections', view: <MyConnections /> },
          { id: 'calls', label: 'Calls', view: <CallList only={{ person: me.id }} /> },
        ]}
      />
    </Page>
  );
}

function MyConnections(): ReactNode {
  const connections = useAll('connections', {});
  const empty = (
    <Empty icon={Plug} title="No connections yet">
      Once a server is connected, you sign in to it and choose when to be asked here.
    </Empty>
  );
  return (
    <Loaded query={connections} empty={empty}>
      {(all) => (
        <div className="card">
          {all.map((connection) => (
            <MySignIn
              key={connection.id}
              connection={connection}
              title={
                <Link to="/connections/$id" params={{ id: connection.id }}>
                  <Plain>{connection.name}</Plain>
                </Link>
              }
            />
          ))}
        </div>
      )}
    </Loaded>
  );
}
