import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Call, Tool } from '../api/client.js';
import { useRead } from '../api/queries.js';
import { GROUPS } from '../connections/groups.js';
import { Plain } from '../ui/plain.js';

/** A vendor's long text must not push the arguments out of sight. */
const OPENING = /^(.{240}).+/su;

/** What a reviewer should know of the call's tool. Nothing, if they may not see its connection. */
export function useToolFacts({ connection: id, tool: agentName }: Call): Record<string, ReactNode> {
  const tool = useRead('connectionTools', { id, agentName }).data?.items[0];
  if (!tool) return {};
  const { name, pinnedDescription, description } = tool;
  const text = (pinnedDescription ?? description)?.replace(OPENING, '$1…');
  return {
    'The tool': (
      <Link to="/connections/$id" params={{ id }} search={{ tool: name }}>
        {groupOf(tool)}
      </Link>
    ),
    [pinnedDescription ? 'An admin says' : 'The server says']: text && <Plain>{text}</Plain>,
  };
}

function groupOf({ group, state }: Tool): string {
  if (!group) return 'Not confirmed yet';
  const { label } = GROUPS[group];
  return state === 'confirmed' ? label : `${label}, and has changed since that was confirmed`;
}
