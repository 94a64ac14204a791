import { Controller, Param, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { By, PageInput, PageOf, Route, type MemberPrincipal, type Page } from '#api';
import { ExplainCall, ExplanationView } from '../explain/explain-call.js';
import { GetTimeline, TimelineEventView, TimelineInput } from '../timeline/get-timeline.js';
import { ListEvents } from './list-events.js';
import { EventView } from './views.js';

@Controller('v1')
export class EventsController {
  constructor(private readonly queries: QueryBus) {}

  @Route('GET', 'events', "List the workspace's events, oldest first", {
    returns: PageOf(EventView),
  })
  events(@By() by: MemberPrincipal, @Query() page: PageInput): Promise<Page<EventView>> {
    return this.queries.execute(new ListEvents(by, page));
  }

  @Route('GET', 'audit/timeline', 'Tell what happened to a tool, agent, connection or person', {
    returns: PageOf(TimelineEventView),
  })
  timeline(
    @By() by: MemberPrincipal,
    @Query() input: TimelineInput,
  ): Promise<Page<TimelineEventView>> {
    return this.queries.execute(new GetTimeline(by, input));
  }

  @Route('GET', 'calls/:id/explanation', 'Tell what decided a call, with who and when', {
    returns: ExplanationView,
  })
  callExplanation(@By() by: MemberPrincipal, @Param('id') id: string): Promise<ExplanationView> {
    return this.queries.execute(new ExplainCall(by, id));
  }
}
