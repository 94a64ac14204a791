import { Link, Outlet, useLocation } from '@tanstack/react-router';
import { Bot, Inbox, Plug, ScrollText, Settings, User } from 'lucide-react';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { isSignedOut } from '../api/client.js';
import { Member, MemberContext, useMe } from '../api/me.js';
import { useRead } from '../api/queries.js';
import { useWaitingPlans } from '../calls/waiting-plans.js';
import { useMyRequests } from '../mine/requests.js';
import { useOpenCounts } from '../operations/counts.js';
import { StopNotices } from '../operations/stops.js';
import { Count } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Account } from './account.js';
import { Brand } from './brand.js';

export function Shell(): ReactNode {
  const me = useRead('me', {}, { refetchInterval: 60_000 });
  const member = useMemo(() => me.data && new Member(me.data), [me.data]);
  const mustSignIn = isSignedOut(me.error);
  useEffect(() => {
    const next = location.pathname + location.search;
    if (mustSignIn)
      location.replace(next === '/' ? '/sign-in' : `/sign-in?next=${encodeURIComponent(next)}`);
  }, [mustSignIn]);
  if (mustSignIn) return null;
  if (!member)
    return (
      <main className="solo">
        <Loaded query={me}>{() => null}</Loaded>
      </main>
    );
  return (
    <MemberContext value={member}>
      <Frame />
    </MemberContext>
  );
}

function Frame(): ReactNode {
  const main = useRef<HTMLElement>(null);
  const path = useLocation({ select: ({ pathname }) => pathname });
  useEffect(() => {
    main.current?.scrollTo(0, 0);
    // The link that led here may have gone with its page.
    if (document.activeElement === document.body) main.current?.focus();
  }, [path]);
  return (
    <div className="shell">
      <Sidebar onSkip={() => main.current?.focus()} />
      <main ref={main} tabIndex={-1}>
        <StopNotices />
        <Outlet />
      </main>
    </div>
  );
}

function Sidebar({ onSkip }: { onSkip: () => void }): ReactNode {
  const me = useMe();
  const plans = useWaitingPlans();
  const waiting = (useOpenCounts().waiting ?? 0) + plans.review;
  const requests = (useMyRequests().data?.length ?? 0) + plans.consent;
  const places = [
    { to: '/', label: 'Operations', Icon: Inbox, shown: me.seesAllCalls, count: waiting },
    { to: '/connections', label: 'Connections', Icon: Plug, shown: true, count: 0 },
    { to: '/agents', label: 'Agents', Icon: Bot, shown: true, count: 0 },
    { to: '/mine', label: 'Mine', Icon: User, shown: true, count: requests },
    { to: '/audit', label: 'Audit', Icon: ScrollText, shown: me.can('audit.read'), count: 0 },
    { to: '/settings', label: 'Settings', Icon: Settings, shown: true, count: 0 },
  ] as const;
  return (
    <header className="sidebar">
      <button type="button" className="button skip" onClick={onSkip}>
        Skip to the content
      </button>
      <Brand name={me.view.workspace.name} />
      <nav aria-label="Main">
        {places
          .filter(({ shown }) => shown)
          .map(({ to, label, Icon, count }) => (
            <Link key={to} to={to}>
              <Icon />
              {label}
              <Count of={count} />
            </Link>
          ))}
      </nav>
      <Account />
    </header>
  );
}
