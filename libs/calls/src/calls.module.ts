import { Global, Module } from '@nestjs/common';
import { CallsController } from './calls.controller.js';
import { Codes } from './codes/codes.js';
import { EnterCodeHandler } from './codes/enter-code.js';
import { DecidePlanHandler } from './plans/decide-plan.js';
import { PlanRow } from './plans/plan-row.js';
import { PlansController } from './plans/plans.controller.js';
import { Plans } from './plans/plans.js';
import { ListPlansHandler, ShowPlanHandler } from './plans/read-plans.js';
import { SubmitPlanHandler } from './plans/submit-plan.js';
import { CallList } from './reading/call-list.js';
import { CallRow } from './reading/call-row.js';
import { ListCallsHandler } from './reading/list-calls.js';
import { ShowCallHandler } from './reading/show-call.js';
import { CallStore } from './record/call-store.js';
import { Payloads } from './record/payloads.js';
import { Assessor } from './requesting/assessor.js';
import { Recorder } from './requesting/recorder.js';
import { Repeats } from './requesting/repeats.js';
import { RequestCallHandler } from './requesting/request-call.js';
import { CancelCallHandler } from './reviewing/cancel-call.js';
import { DecideCallHandler } from './reviewing/decide-call.js';
import { CallQueue } from './running/call-queue.js';
import { CallWorker } from './running/call-worker.js';
import { Forwarder } from './running/forwarder.js';
import { Sweep } from './running/sweep.js';
import { UnsentCalls } from './running/unsent-calls.js';
import { GetStatisticsHandler } from './statistics/get-statistics.js';
import { StatisticsController } from './statistics/statistics.controller.js';
import { Ledgers } from './usage/ledgers.js';
import { Limits } from './usage/limits.js';
import { Answers } from './waiting/answer.js';
import { FollowCallHandler } from './waiting/follow-call.js';
import { Follower } from './waiting/follower.js';
import { Reconsiderer } from './waiting/reconsiderer.js';
import { WaitingRoom } from './waiting/waiting-room.js';

export const CALL_ENTITIES = [CallRow, PlanRow];

const shared = [
  Answers,
  Assessor,
  CallList,
  CallQueue,
  CallStore,
  CallWorker,
  Forwarder,
  Ledgers,
  Payloads,
];
const internal = [
  Codes,
  Follower,
  Limits,
  Plans,
  Reconsiderer,
  Recorder,
  Repeats,
  Sweep,
  UnsentCalls,
  WaitingRoom,
];
const handlers = [
  RequestCallHandler,
  FollowCallHandler,
  DecideCallHandler,
  CancelCallHandler,
  EnterCodeHandler,
  ShowCallHandler,
  ListCallsHandler,
  SubmitPlanHandler,
  DecidePlanHandler,
  ShowPlanHandler,
  ListPlansHandler,
  GetStatisticsHandler,
];

@Global()
@Module({
  controllers: [CallsController, PlansController, StatisticsController],
  providers: [...shared, ...internal, ...handlers],
  exports: shared,
})
export class CallsModule {}
