/** Why a call ran, waits or ended. Events hold the code; people and models read the sentence. */
export const REASONS = {
  lookup: 'The tool is a confirmed lookup, so it runs at once.',
  mode_allows: "The agent's mode lets this tool's group run.",
  rule_allows: 'An allow rule lets this call run.',

  unconfirmed:
    "The tool is unconfirmed: every call waits until an admin confirms the tool's group.",
  changed: 'The tool has changed since it was confirmed: calls wait until an admin confirms again.',
  listing_lapsed: "The vendor's tools could not be listed for too long: calls wait until they are.",
  mode_holds: "The agent's mode holds this tool's group for review.",
  held_until_republish: 'A looser group or mode is set, and applies once the agent is republished.',
  rule_holds: 'A rule holds this call for review.',
  limit_reached: 'The call is beyond a limit that a rule sets.',
  rule_failed:
    'A rule could not be evaluated, so it applies. A value that it reads may be missing or of the wrong type.',
  needs_consent: 'The person for whom the call is made must consent to it.',
  needs_code: 'The tool is sensitive: the person must enter the code that was mailed to them.',

  not_granted: 'This agent has no such tool for this person, or no longer has it.',
  rule_denies: 'A rule does not allow this call.',
  stopped: 'A person has stopped the agent, the connection or the workspace.',
  invalid_arguments: "The arguments do not fit the tool's schema.",
  sign_in_required: 'The person must sign in to a personal connection first.',
  member_required: "A personal connection is needed, and only a member's pass can use one.",
  value_not_on_pass: 'The tool fills an argument from the pass, and the pass has no such value.',
  email_not_on_pass: 'The tool is sensitive, and the pass has no email address for the code.',
  code_not_sent: 'The tool is sensitive, and its code could not be mailed.',
  plan_limit: "The workspace's plan does not allow this call.",
  too_many_waiting: 'The agent has reached its limit of waiting calls.',

  denied: 'A reviewer denied the call.',
  consent_denied: 'The person for whom the call was made declined it.',
  too_many_codes: 'A wrong code was entered too many times.',
  expired: 'Nobody decided the call in time.',
  tool_changed: "The tool's definition changed after the call was made.",
  binding_changed: 'An argument was bound to the pass after the call was made.',
  withdrawn: 'The call was cancelled on request.',

  tool_error: 'The tool ran and reported an error.',
  needs_sign_in: "The connection's sign-in has lapsed or was refused. Sign in to it again.",
  address_not_allowed: "The vendor's address is not allowed.",
  vendor_unreachable: 'The vendor could not be reached, or the connection to it broke.',
  vendor_timeout: 'The vendor did not answer in time.',
  vendor_error: 'The vendor answered with an error.',
  vendor_protocol: "The vendor's answer could not be used.",
  vendor_too_large: "The vendor's answer is larger than the limit.",
  cancelled: 'The call was cancelled while it ran.',
  not_sent: 'Countersign lost touch with its log as it recorded the call, so it did not send it.',
  node_lost: 'Countersign stopped after starting the call and before recording an answer.',
  restored:
    'Countersign was restored from a backup in which the call had not ended. It may have run since.',
  settled: 'A person checked with the vendor and settled the outcome.',
} as const;

export type Reason = keyof typeof REASONS;
