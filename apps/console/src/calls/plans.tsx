import { Link } from '@tanstack/react-router';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '#client';
import { api } from '../api/client.js';
import { useMe } from '../api/me.js';
import { Name } from '../api/names.js';
import { LIVE_MS, usePages, useRead } from '../api/queries.js';
import { ActionButton } from '../ui/button.js';
import { capital, count } from '../ui/format.js';
import { JsonView } from '../ui/json-view.js';
import { LongList } from '../ui/long-list.js';
import { Facts, Page, Section } from '../ui/page.js';
import { Plain } from '../ui/plain.js';
import { Badge, Empty, Loaded, type Tone } from '../ui/states.js';
import { Time } from '../ui/time.js';

type Plan = Schemas['PlanView'];
const TONES: Partial<Record<Plan['status'], Tone>> = { waiting: 'warn', approved: 'good' };

function PlanStatus({ plan: { status } }: { plan: Plan }): ReactNode {
  return <Badge tone={TONES[status]}>{capital(status)}</Badge>;
}

export function PlansPage(): ReactNode {
  return (
    <Page title="Plans">
      <PlanList />
    </Page>
  );
}

export function PlanList(): ReactNode {
  const plans = usePages('plans', {}, { live: true });
  const empty = (
    <Empty icon={ListChecks} title="No plans">
      An agent can ask for several calls at once. Its plan then waits here for one decision.
    </Empty>
  );
  return (
    <Loaded query={plans} empty={empty}>
      {(rows) => (
        <div className="card">
          <LongList label="Plans" rows={rows} keyOf={({ id }) => id} more={plans.more}>
            {(plan) => (
              <Link className="item" to="/plans/$id" params={{ id: plan.id }}>
                <span className="lines">
                  <strong className="cut">
                    <Name of="agents" id={plan.agent} /> · {count(plan.calls.length, 'call')}
                  </strong>
                  <span className="cut muted mono">
                    {plan.calls.map(({ tool }) => tool).join(', ')}
                  </span>
                </span>
                <PlanStatus plan={plan} />
                <span className="cell slim muted">
                  <Time at={plan.submittedAt} />
                </span>
              </Link>
            )}
          </LongList>
        </div>
      )}
    </Loaded>
  );
}

export function PlanPage({ id }: { id: string }): ReactNode {
  const query = useRead('plan', { id }, { refetchInterval: LIVE_MS });
  return (
    <Page
      title="Plan"
      back={{ to: '/plans', label: 'Plans' }}
      badge={query.data && <PlanStatus plan={query.data} />}
    >
      <Loaded query={query}>{(plan) => <PlanDetail plan={plan} />}</Loaded>
    </Page>
  );
}

function PlanDetail({ plan }: { plan: Plan }): ReactNode {
  const me = useMe();
  const { id, title, agent, person, status, waitingFor, calls } = plan;
  const decides =
    (waitingFor.includes('review') && me.can('calls.review')) ||
    (waitingFor.includes('consent') && person === me.id);
  const mayApprove =
    calls.every((step) => step.arguments !== undefined) &&
    (person !== me.id || waitingFor.includes('consent'));
  return (
    <div className="stack measure">
      <Facts
        of={{
          'The agent says': title && <Plain>{title}</Plain>,
          'Asked by': <Name of="agents" id={agent} />,
          For:
            person &&
            (person === me.id ? (
              'You'
            ) : (
              <Name of="memberNames" id={person} otherwise="A visitor" />
            )),
          Asked: <Time at={plan.submittedAt} />,
          'Waits for': waitingFor.join(' and '),
          Expires: ['waiting', 'approved'].includes(status) && <Time at={plan.expiresAt} />,
        }}
      />
      {calls.map(({ tool, arguments: given, call }, index) => (
        <Section
          key={index}
          title={`${index + 1}. ${tool}`}
          actions={
            call && (
              <Link className="link" to="/calls/$id" params={{ id: call }}>
                See the call
              </Link>
            )
          }
        >
          {given !== undefined && <JsonView value={given} />}
        </Section>
      ))}
      {status === 'approved' && (me.can('calls.review') || person === me.id) && (
        <div className="decision stack">
          <p className="muted">
            Taking it back ends the approval of every call that the agent has not made yet.
          </p>
          <div className="row">
            <ActionButton look="danger" run={() => api.denyPlan({ id })} done="Took back the plan.">
              Take back the plan
            </ActionButton>
          </div>
        </div>
      )}
      {decides && (
        <div className="decision stack">
          <p className="muted">
            Approving lets the agent make each of these calls once, with exactly these arguments.
          </p>
          <div className="row">
            {mayApprove && (
              <ActionButton
                look="primary"
                run={() => api.approvePlan({ id })}
                done="Approved the plan."
              >
                Approve the plan
              </ActionButton>
            )}
            <ActionButton look="danger" run={() => api.denyPlan({ id })} done="Denied the plan.">
              Deny
            </ActionButton>
          </div>
        </div>
      )}
    </div>
  );
}
