import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { Call } from '../api/client.js';
import { useMe } from '../api/me.js';
import { Actor, Name } from '../api/names.js';
import { LIVE_MS, useAll, useRead } from '../api/queries.js';
import { RuleWords } from '../rules/rules.js';
import { Button } from '../ui/button.js';
import { duration } from '../ui/format.js';
import { JsonView } from '../ui/json-view.js';
import { Facts, Section } from '../ui/page.js';
import { Plain } from '../ui/plain.js';
import { Loaded, Nothing } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { Decisions } from './decisions.js';
import { Result } from './result.js';
import { CallStatus } from './status.js';
import { useToolFacts } from './tool-facts.js';

const WAITS = { review: 'a reviewer', consent: "the person's consent", code: "the person's code" };

interface CallDetailProps {
  id: string;
  /** Called once this member has decided it. */
  onDecided?: () => void;
  /** Shown beside the call, or under it on a narrow screen. */
  aside?: (call: Call) => ReactNode;
}

export function CallDetail({ id, onDecided, aside }: CallDetailProps): ReactNode {
  const me = useMe();
  // An auditor's every read goes on record, so only those with a part in the call follow it.
  const follows = ({ status, waitingFor, person, approvalsNeeded }: Call): boolean =>
    (['approved', 'running'].includes(status) || waitingFor.length > 0) &&
    (person === me.id || (me.can('calls.review') && Boolean(approvalsNeeded)));
  const query = useRead(
    'call',
    { id },
    {
      refetchOnWindowFocus: false,
      refetchInterval: ({ state: { data } }) =>
        data && follows(data) ? (data.status === 'waiting' ? LIVE_MS : 500) : false,
    },
  );
  return (
    <Loaded query={query}>
      {(call) => (
        <div className={aside && 'with-aside'}>
          <article className="stack" aria-label="Call">
            <CallHeading call={call} />
            <CallFacts call={call} />
            <Arguments call={call} />
            {call.result !== undefined && <Result result={call.result} />}
            <Notes call={call} />
            <Decisions call={call} onDecided={onDecided} />
          </article>
          {aside?.(call)}
        </div>
      )}
    </Loaded>
  );
}

export function CallHeading({ call }: { call: Call }): ReactNode {
  return (
    <div>
      <div className="row wrap">
        <h2 className="call-title">{call.tool}</h2>
        <CallStatus status={call.status} />
      </div>
      <p className="muted">{call.reason}</p>
    </div>
  );
}

export function Person({ call }: { call: Call }): ReactNode {
  if (!call.for) return <span className="muted">Nobody in particular</span>;
  const { kind, name, id, email, company, plan } = call.for;
  const details = [kind === 'visitor' && 'visitor', email, company, plan, name && id].filter(
    Boolean,
  );
  return (
    <>
      <Plain>{name ?? id ?? 'An erased person'}</Plain>
      {details.map((detail, index) => (
        <span key={index} className="muted">
          {' · '}
          <Plain>{String(detail)}</Plain>
        </span>
      ))}
    </>
  );
}

function CallFacts({ call }: { call: Call }): ReactNode {
  const { agent, connection, source, approvers = [], approvalsNeeded = 0, waitingFor } = call;
  const tool = useToolFacts(call);
  const applied = new Set(
    call.rules?.filter(({ found }) => found !== 'within').map(({ rule }) => rule),
  );
  const rules = useAll('rules', {}, { enabled: applied.size > 0 }).data?.filter(({ id }) =>
    applied.has(id),
  );
  const roles = call.rolesNeeded?.map(
    ({ role, approvals }) => `${approvals} with the role ${role}`,
  );
  const waits = waitingFor.map((wait) =>
    wait === 'review' && approvalsNeeded > 1
      ? `${approvalsNeeded} reviewers (${approvers.length} so far)`
      : WAITS[wait],
  );
  return (
    <Facts
      of={{
        'Asked by': (
          <Link to="/agents/$id" params={{ id: agent }}>
            <Name of="agents" id={agent} />
          </Link>
        ),
        For: <Person call={call} />,
        Connection: source && (
          <Link to="/connections/$id" params={{ id: connection }}>
            <Plain>{source}</Plain>
          </Link>
        ),
        ...tool,
        Asked: <Time at={call.requestedAt} />,
        'Waits for': new Intl.ListFormat('en').format(waits),
        Approvers: waitingFor.includes('review') && roles?.join(', '),
        Rules:
          Boolean(rules?.length) && rules?.map((rule) => <RuleWords key={rule.id} rule={rule} />),
        Expires: call.expiresAt && <Time at={call.expiresAt} />,
        'Approved by':
          approvers.length > 0 &&
          approvers.map((member) => (
            <div key={member}>
              <Name of="memberNames" id={member} />
            </div>
          )),
        Took: call.durationMs !== null && duration(call.durationMs),
      }}
    />
  );
}

function Arguments({ call }: { call: Call }): ReactNode {
  const [raw, setRaw] = useState(false);
  const isShown = call.arguments !== undefined;
  const toggle = (
    <Button look="quiet" onClick={() => setRaw(!raw)}>
      {raw ? 'Show as fields' : 'Show as JSON'}
    </Button>
  );
  return (
    <Section title="Arguments" level={3} actions={isShown && toggle}>
      {isShown ? (
        <JsonView value={call.arguments} raw={raw} />
      ) : (
        <Nothing>They are not yours to read, or are no longer kept.</Nothing>
      )}
    </Section>
  );
}

function Notes({ call: { notes = [] } }: { call: Call }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Section title="Notes" level={3}>
      <ol className="timeline">
        {notes.map(({ actor, at, text }, index) => (
          <li key={index}>
            <p className="muted">
              <Actor actor={actor} /> · <Time at={at} />
            </p>
            <p className="prose">
              <Plain>{text}</Plain>
            </p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
