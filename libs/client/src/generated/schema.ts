// Written by `npm run generate` from the OpenAPI document. Do not edit.

export interface paths {
  '/healthz': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Say that the process lives */
    get: operations['health'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/readyz': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Say whether this node can serve calls */
    get: operations['readiness'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workspaces': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the workspaces */
    get: operations['workspaces'];
    put?: never;
    /** Create a workspace and invite its owner */
    post: operations['createWorkspace'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workspaces/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a workspace */
    get: operations['workspace'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workspaces/{id}/plan': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    /** Set a workspace's plan */
    put: operations['setWorkspacePlan'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/members': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List people and service accounts */
    get: operations['members'];
    put?: never;
    /** Invite a person */
    post: operations['addMember'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/service-accounts': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Add a member that is a program */
    post: operations['addServiceAccount'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/invitations/accept': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Accept an invitation, once */
    post: operations['acceptInvitation'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/member-names': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Look up members' names */
    get: operations['memberNames'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/members/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a member */
    get: operations['member'];
    put?: never;
    post?: never;
    /** Remove a member, and end all that they hold */
    delete: operations['removeMember'];
    options?: never;
    head?: never;
    /** Change a member's role */
    patch: operations['changeMember'];
    trace?: never;
  };
  '/v1/me': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Say who you are and what you may do */
    get: operations['me'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    /** Change your name, or set a missing email address */
    patch: operations['changeMe'];
    trace?: never;
  };
  '/v1/tokens': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List a member's tokens */
    get: operations['tokens'];
    put?: never;
    /** Make an API token */
    post: operations['issueToken'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/tokens/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /** Revoke a token, and the sessions made from it */
    delete: operations['revokeToken'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/permissions': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List what a role can be made of */
    get: operations['permissions'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/roles': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List built-in and custom roles */
    get: operations['roles'];
    put?: never;
    /** Define a custom role */
    post: operations['createRole'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/roles/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a role */
    get: operations['role'];
    put?: never;
    post?: never;
    /** Remove a custom role that nobody has */
    delete: operations['removeRole'];
    options?: never;
    head?: never;
    /** Replace a custom role's permissions */
    patch: operations['changeRole'];
    trace?: never;
  };
  '/v1/sessions': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Exchange an API token for a session cookie */
    post: operations['startSession'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/sessions/link': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Exchange the link that the server printed for a session cookie */
    post: operations['useSignInLink'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/sessions/current': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /** Sign out */
    delete: operations['endSession'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/sign-in-options': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Say how members can sign in, besides with an API token */
    get: operations['signInOptions'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/sessions/oidc': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Send a browser to the identity provider */
    get: operations['startOidcSignIn'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/sessions/oidc/callback': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Take the identity provider's answer */
    get: operations['finishOidcSignIn'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/connections': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the connections */
    get: operations['connections'];
    put?: never;
    /** Connect a server and list its tools */
    post: operations['createConnection'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/connections/check': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Try a server without saving it */
    post: operations['checkAddress'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/connections/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a connection */
    get: operations['connection'];
    put?: never;
    post?: never;
    /** Remove a connection, with its credentials and grants */
    delete: operations['removeConnection'];
    options?: never;
    head?: never;
    /** Change a connection */
    patch: operations['changeConnection'];
    trace?: never;
  };
  '/v1/connections/{id}/refresh': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** List the tools again */
    post: operations['refreshConnection'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/connections/{id}/reconnect': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Drop every session and process, and list again */
    post: operations['reconnectConnection'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/connections/{id}/tools': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List a connection's tools */
    get: operations['connectionTools'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/connections/{id}/tools/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    /** Switch a tool, or pin its description */
    patch: operations['changeTool'];
    trace?: never;
  };
  '/v1/connections/{id}/confirmations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Confirm tools' review groups */
    post: operations['confirmTools'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/connections/{id}/me': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read your own sign-in and choices */
    get: operations['myConnection'];
    /** Give your own credential or guardrail */
    put: operations['changeMyConnection'];
    post?: never;
    /** Forget your own credential and choices */
    delete: operations['disconnectMe'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/connections/{id}/sign-in': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Go to the vendor's sign-in page */
    get: operations['beginVendorSignIn'];
    put?: never;
    /** Get the link to sign in again */
    post: operations['askVendorSignIn'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/vendor-sign-in/callback': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Come back from the vendor's sign-in page */
    get: operations['finishVendorSignIn'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/vendor-sign-in/client.json': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read our OAuth client ID metadata document */
    get: operations['vendorClientMetadata'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/presets': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the well-known servers */
    get: operations['presets'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the agents that you may see */
    get: operations['agents'];
    put?: never;
    /** Create an agent */
    post: operations['createAgent'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read an agent */
    get: operations['agent'];
    put?: never;
    post?: never;
    /** Remove an agent, end its keys and cancel its waiting calls */
    delete: operations['removeAgent'];
    options?: never;
    head?: never;
    /** Change an agent. A looser mode applies at its next publish */
    patch: operations['changeAgent'];
    trace?: never;
  };
  '/v1/agents/{id}/grants': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the tools in an agent's draft */
    get: operations['grants'];
    put?: never;
    /** Grant tools. New restrictions apply at once, the rest at publish */
    post: operations['grantTools'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/revocations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Revoke tools at once */
    post: operations['revokeTools'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/policy': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Say for each tool whether it runs or waits, and why */
    get: operations['agentPolicy'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/changes': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show what a publish would loosen */
    get: operations['agentChanges'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/applied': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show what has become stricter since the last publish */
    get: operations['agentApplied'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/publish': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Make an agent's draft its next version */
    post: operations['publishAgent'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/republish': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Republish many agents, without their draft edits */
    post: operations['republishAgents'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/keys': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List an agent's keys */
    get: operations['keys'];
    put?: never;
    /** Make a key for an agent */
    post: operations['issueKey'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/keys/{keyId}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /** Revoke a key at once */
    delete: operations['revokeKey'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/passes': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Let an agent act for you, or for a visitor, for a short time */
    post: operations['issuePass'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the calls that you may see */
    get: operations['calls'];
    put?: never;
    /** Call a tool as an agent */
    post: operations['requestCall'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a call */
    get: operations['call'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/{id}/approve': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Approve a waiting call */
    post: operations['approveCall'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/{id}/deny': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Deny a waiting call */
    post: operations['denyCall'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/{id}/resolve': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Settle an unknown outcome */
    post: operations['resolveCall'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/{id}/consent': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Consent to a call that is made for you, or decline it */
    post: operations['consentToCall'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/{id}/code': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Enter a sensitive call's code, with the person's pass */
    post: operations['enterCode'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/{id}/cancel': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Cancel a call that has not ended */
    post: operations['cancelCall'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/plans': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the plans that you may see */
    get: operations['plans'];
    put?: never;
    /** Ask for one approval of several calls */
    post: operations['submitPlan'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/plans/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a plan, with its title and arguments */
    get: operations['plan'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/plans/{id}/approve': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Approve a plan, or consent to one that is made for you */
    post: operations['approvePlan'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/plans/{id}/deny': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Deny a plan, or take back what is left of it */
    post: operations['denyPlan'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/statistics': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Count the workspace's calls by the hour, and those that need a person */
    get: operations['statistics'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/rules': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the rules, oldest first */
    get: operations['rules'];
    put?: never;
    /** Add a rule */
    post: operations['addRule'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/rules/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a rule */
    get: operations['rule'];
    /** Replace a rule with a new one, which has its own id */
    put: operations['replaceRule'];
    post?: never;
    /** Remove a rule. A hold or deny rule ends for each agent at its publish */
    delete: operations['removeRule'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/stops': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the stops */
    get: operations['stops'];
    put?: never;
    /** Stop an agent, a connection or the workspace, at once */
    post: operations['stopCalls'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/stops/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a stop */
    get: operations['stop'];
    put?: never;
    post?: never;
    /** Lift a stop, at once */
    delete: operations['liftStop'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/backtest': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Decide past calls again under the draft */
    post: operations['backtest'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/dry-run': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Decide a made-up call and explain it */
    post: operations['dryRun'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/agents/{id}/advice': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Propose changes from what reviewers decided */
    get: operations['advice'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/usage': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read what has been used of the plan's calls and of each limit */
    get: operations['usage'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/approve': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Approve many waiting calls */
    post: operations['approveCalls'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/deny': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Deny many waiting calls */
    post: operations['denyCalls'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/events': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the workspace's events, oldest first */
    get: operations['events'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/timeline': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Tell what happened to a tool, agent, connection or person */
    get: operations['timeline'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/calls/{id}/explanation': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Tell what decided a call, with who and when */
    get: operations['callExplanation'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/state': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show agents, tools, members and rules as they stood at any moment */
    get: operations['pastState'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/difference': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show what differs between two moments */
    get: operations['difference'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/key': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Get the public key that verifies exports */
    get: operations['auditKey'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/checkpoint': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Get a signed checkpoint of everything so far */
    get: operations['checkpoint'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/export': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Download the log, sealed up to this moment */
    get: operations['exportLog'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/settings': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Get the retention period, and how copying checkpoints goes */
    get: operations['auditSettings'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    /** Set the retention period, or where checkpoints are copied */
    patch: operations['changeAuditSettings'];
    trace?: never;
  };
  '/v1/erasures': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Make a person's details, arguments and results unreadable for good */
    post: operations['erase'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/channels': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the channels, oldest first */
    get: operations['channels'];
    put?: never;
    /** Add a channel for notices */
    post: operations['addChannel'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/channels/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a channel */
    get: operations['channel'];
    put?: never;
    post?: never;
    /** Remove a channel and forget its address */
    delete: operations['removeChannel'];
    options?: never;
    head?: never;
    /** Change a channel */
    patch: operations['changeChannel'];
    trace?: never;
  };
  '/v1/channels/{id}/secret': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Give a webhook a new secret. The old one also signs for a day */
    post: operations['rotateChannelSecret'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/deliveries': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the notices of the last 30 days, newest first */
    get: operations['deliveries'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/deliveries/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a delivery */
    get: operations['delivery'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/deliveries/{id}/retry': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Send a failed or delivered notice again */
    post: operations['retryDelivery'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/channels/{id}/test': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Send a test notice, and say how it went */
    post: operations['testChannel'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/configuration': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Export the workspace, with references in place of secrets */
    get: operations['configuration'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/configuration/plan': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Show what applying a configuration would change */
    post: operations['planConfiguration'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/configuration/apply': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Apply a configuration, all or nothing */
    post: operations['applyConfiguration'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/metrics': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read the metrics, for Prometheus */
    get: operations['metrics'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    HealthView: {
      /** @description Always `ok`. */
      status: string;
    };
    FirstOwnerInput: {
      /** @description The owner's email address. */
      email: string;
      /** @description The owner's name. */
      name: string;
    };
    WorkspacePlanInput: {
      /** @description What refusals call the plan. */
      name: string;
      /** @description Whether it may connect MCP servers. The default is true. */
      mcp?: boolean;
      /** @description The most connections. The default is no limit. */
      connections?: number | null;
      /** @description The most agents. The default is no limit. */
      agents?: number | null;
      /** @description The most calls in a calendar month. The default is no limit. */
      callsPerMonth?: number | null;
    };
    NewWorkspaceInput: {
      /** @description The company's name. */
      name: string;
      /** @description Who gets the first invitation. */
      owner: components['schemas']['FirstOwnerInput'];
      /** @description The default has no limits. */
      plan?: components['schemas']['WorkspacePlanInput'];
    };
    WorkspacePlanView: {
      /** @description The plan's name. */
      name: string;
      /** @description Whether it may connect MCP servers. */
      mcp: boolean;
      /** @description The most connections, or null. */
      connections: number | null;
      /** @description The most agents, or null. */
      agents: number | null;
      /** @description The most calls in a month, or null. */
      callsPerMonth: number | null;
    };
    NewWorkspaceView: {
      /** @description The workspace's id. */
      id: string;
      /** @description The company's name. */
      name: string;
      /** @description What the operator allows it. */
      plan: components['schemas']['WorkspacePlanView'];
      /** @description For the owner to accept. It is shown only now. */
      invitation: string;
      /**
       * Format: date-time
       * @description When the invitation expires.
       */
      invitationExpiresAt: string;
    };
    WorkspaceView: {
      /** @description The workspace's id. */
      id: string;
      /** @description The company's name. */
      name: string;
      /** @description What the operator allows it. */
      plan: components['schemas']['WorkspacePlanView'];
    };
    WorkspacePage: {
      /** @description The items. */
      items: components['schemas']['WorkspaceView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    NewMemberInput: {
      /** @description A built-in or custom role. */
      role: string;
      /** @description What others see. */
      name: string;
      /** @description Their email address. */
      email: string;
      /** @description Lets the invitation outlast the expiry of the token that makes it. */
      outlastToken?: boolean;
    };
    InvitedMemberView: {
      /** @description The member's id. */
      id: string;
      /** @description Their name. Null once they have been erased. */
      name: string | null;
      /** @description Their email address, if they have one. */
      email: string | null;
      /**
       * @description A person or a service account.
       * @enum {string}
       */
      kind: 'person' | 'service';
      /** @description Their role. */
      role: string;
      /**
       * @description Whether they have joined.
       * @enum {string}
       */
      status: 'invited' | 'active';
      /**
       * Format: date-time
       * @description When their invitation expires, while they are invited.
       */
      invitationExpiresAt: string | null;
      /** @description For them to accept. It is shown only now. */
      invitation: string;
    };
    ServiceAccountInput: {
      /** @description A built-in or custom role. */
      role: string;
      /** @description What others see. */
      name: string;
    };
    ServiceAccountView: {
      /** @description The member's id. */
      id: string;
      /** @description Their name. Null once they have been erased. */
      name: string | null;
      /** @description Their email address, if they have one. */
      email: string | null;
      /**
       * @description A person or a service account.
       * @enum {string}
       */
      kind: 'person' | 'service';
      /** @description Their role. */
      role: string;
      /**
       * @description Whether they have joined.
       * @enum {string}
       */
      status: 'invited' | 'active';
      /**
       * Format: date-time
       * @description When their invitation expires, while they are invited.
       */
      invitationExpiresAt: string | null;
      /** @description Its API token. It is shown only now. */
      token: string;
    };
    InvitationInput: {
      /** @description The invitation that an admin passed on. */
      invitation: string;
    };
    AcceptedInvitationView: {
      /** @description The new member's API token. It is shown only now. */
      token: string;
    };
    MemberView: {
      /** @description The member's id. */
      id: string;
      /** @description Their name. Null once they have been erased. */
      name: string | null;
      /** @description Their email address, if they have one. */
      email: string | null;
      /**
       * @description A person or a service account.
       * @enum {string}
       */
      kind: 'person' | 'service';
      /** @description Their role. */
      role: string;
      /**
       * @description Whether they have joined.
       * @enum {string}
       */
      status: 'invited' | 'active';
      /**
       * Format: date-time
       * @description When their invitation expires, while they are invited.
       */
      invitationExpiresAt: string | null;
    };
    MemberPage: {
      /** @description The items. */
      items: components['schemas']['MemberView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    MemberNameView: {
      /** @description The member's id. */
      id: string;
      /** @description Their name. Null once they have been erased. */
      name: string | null;
    };
    MemberNamePage: {
      /** @description The items. */
      items: components['schemas']['MemberNameView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    MemberRoleInput: {
      /** @description A built-in or custom role. */
      role: string;
    };
    MeView: {
      /** @description The member's id. */
      id: string;
      /** @description Their name. Null once they have been erased. */
      name: string | null;
      /** @description Their email address, if they have one. */
      email: string | null;
      /**
       * @description A person or a service account.
       * @enum {string}
       */
      kind: 'person' | 'service';
      /** @description Their role. */
      role: string;
      /**
       * @description Whether they have joined.
       * @enum {string}
       */
      status: 'invited' | 'active';
      /**
       * Format: date-time
       * @description When their invitation expires, while they are invited.
       */
      invitationExpiresAt: string | null;
      /** @description What your role lets you do. */
      permissions: (
        | 'workspace.own'
        | 'members.manage'
        | 'roles.manage'
        | 'connections.create'
        | 'connections.manage'
        | 'tools.confirm'
        | 'agents.create'
        | 'agents.manage'
        | 'calls.read'
        | 'calls.review'
        | 'notifications.manage'
        | 'audit.read'
        | 'audit.payloads'
        | 'audit.manage'
      )[];
      /** @description Your workspace. */
      workspace: components['schemas']['WorkspaceView'];
    };
    MeInput: {
      /** @description Your name. */
      name?: string;
      /** @description Your email address, if you have none yet. */
      email?: string;
    };
    NewTokenInput: {
      /** @description What the token is for. */
      name?: string;
      /** @description The id of a service account. The default is you. */
      member?: string;
      /** @description How long it lasts. The default is until it is revoked. It never outlasts the expiry of the token that makes it. */
      expiresInSeconds?: number;
    };
    NewTokenView: {
      /** @description The token's id. */
      id: string;
      /** @description Who holds it. */
      member: string;
      /**
       * @description An API token, the one in COUNTERSIGN_OWNER_TOKEN, or the sign-in of an MCP client.
       * @enum {string}
       */
      kind: 'token' | 'setting' | 'client';
      /** @description What it is for. */
      name: string | null;
      /** @description Whether this request came with it. */
      current: boolean;
      /**
       * Format: date-time
       * @description When it was made.
       */
      createdAt: string;
      /**
       * Format: date-time
       * @description When it expires, if ever.
       */
      expiresAt: string | null;
      /** @description The secret. It is shown only now. */
      token: string;
    };
    TokenView: {
      /** @description The token's id. */
      id: string;
      /** @description Who holds it. */
      member: string;
      /**
       * @description An API token, the one in COUNTERSIGN_OWNER_TOKEN, or the sign-in of an MCP client.
       * @enum {string}
       */
      kind: 'token' | 'setting' | 'client';
      /** @description What it is for. */
      name: string | null;
      /** @description Whether this request came with it. */
      current: boolean;
      /**
       * Format: date-time
       * @description When it was made.
       */
      createdAt: string;
      /**
       * Format: date-time
       * @description When it expires, if ever.
       */
      expiresAt: string | null;
    };
    TokenPage: {
      /** @description The items. */
      items: components['schemas']['TokenView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    PermissionView: {
      /** @description The permission's name. */
      name: string;
      /** @description What it lets a member do. */
      description: string;
    };
    PermissionPage: {
      /** @description The items. */
      items: components['schemas']['PermissionView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    RoleView: {
      /** @description The role's name. */
      name: string;
      /** @description Built-in roles cannot be changed. */
      builtIn: boolean;
      /** @description What its members may do. */
      permissions: (
        | 'workspace.own'
        | 'members.manage'
        | 'roles.manage'
        | 'connections.create'
        | 'connections.manage'
        | 'tools.confirm'
        | 'agents.create'
        | 'agents.manage'
        | 'calls.read'
        | 'calls.review'
        | 'notifications.manage'
        | 'audit.read'
        | 'audit.payloads'
        | 'audit.manage'
      )[];
    };
    RolePage: {
      /** @description The items. */
      items: components['schemas']['RoleView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    NewRoleInput: {
      /** @description What its members may do. */
      permissions: (
        | 'workspace.own'
        | 'members.manage'
        | 'roles.manage'
        | 'connections.create'
        | 'connections.manage'
        | 'tools.confirm'
        | 'agents.create'
        | 'agents.manage'
        | 'calls.read'
        | 'calls.review'
        | 'notifications.manage'
        | 'audit.read'
        | 'audit.payloads'
        | 'audit.manage'
      )[];
      /** @description The role's name, which never changes. */
      name: string;
    };
    RolePermissionsInput: {
      /** @description What its members may do. */
      permissions: (
        | 'workspace.own'
        | 'members.manage'
        | 'roles.manage'
        | 'connections.create'
        | 'connections.manage'
        | 'tools.confirm'
        | 'agents.create'
        | 'agents.manage'
        | 'calls.read'
        | 'calls.review'
        | 'notifications.manage'
        | 'audit.read'
        | 'audit.payloads'
        | 'audit.manage'
      )[];
    };
    NewSessionInput: {
      /** @description A member's API token. */
      token: string;
    };
    SessionView: {
      /**
       * Format: date-time
       * @description When the session expires, unless its token ends first.
       */
      expiresAt: string;
    };
    SignInLinkSecretInput: {
      /** @description What follows the # in the link. */
      secret: string;
    };
    OidcOptionView: {
      /** @description Where to send the browser. It takes `?next=`, a path to end on. */
      url: string;
    };
    SignInOptionsView: {
      /** @description Null unless OIDC is set up. */
      oidc: components['schemas']['OidcOptionView'] | null;
    };
    AuthInput: {
      /**
       * @description How to sign in.
       * @enum {string}
       */
      type: 'none' | 'bearer' | 'header' | 'query' | 'basic' | 'oauth';
      /** @description For `bearer`. */
      token?: string;
      /** @description For `header` and `query`. */
      name?: string;
      /** @description For `header` and `query`. */
      value?: string;
      /** @description For `basic`. */
      username?: string;
      /** @description For `basic`. */
      password?: string;
      /** @description For `oauth`, if the vendor has registered you. */
      clientId?: string;
      /** @description For `oauth`, with `clientId`. */
      clientSecret?: string;
      /** @description For `oauth`. The default is what the server asks for. */
      scopes?: string[];
      /**
       * @description For `oauth`. `client_credentials` signs in with no person.
       * @enum {string}
       */
      grant?: 'authorization_code' | 'client_credentials';
    };
    ConnectionInput: {
      /** @description The MCP server's address. Give this, `preset` or `command`. */
      url?: string;
      /**
       * @description A well-known server.
       * @enum {string}
       */
      preset?:
        | 'github'
        | 'slack'
        | 'notion'
        | 'jira'
        | 'linear'
        | 'stripe'
        | 'zapier'
        | 'figma'
        | 'vercel'
        | 'fetch'
        | 'git';
      /** @description A local server, whose command line is in STDIO_COMMANDS. */
      command?: string;
      /** @description The command's arguments. */
      args?: string[];
      /** @description The command's environment. */
      env?: {
        [key: string]: string;
      };
      /** @description The sign-in. Left out, it is OAuth if the server asks for it. */
      auth?: components['schemas']['AuthInput'];
      /** @description What people call it, and the source of its results. */
      name: string;
      /** @description The prefix of its tools' names. It never changes. */
      slug?: string;
      /**
       * @description Whether calls run with one credential or with each person's own. It never changes.
       * @enum {string}
       */
      account?: 'shared' | 'personal';
      /**
       * @description For whom its tools work.
       * @enum {string}
       */
      availability?: 'workspace' | 'only_you';
      /**
       * @description Who may grant its tools to an agent.
       * @enum {string}
       */
      grantableBy?: 'admins' | 'members';
      /**
       * @description Whether a member is asked before a call is made for them, unless they choose.
       * @enum {string}
       */
      guardrail?: 'always_allow' | 'ask';
      /** @description Personal assistants may be granted its tools. */
      openToAssistants?: boolean;
    };
    ConnectionProblemView: {
      /** @description A stable name for the problem. */
      code: string;
      /** @description What is wrong, in plain words. */
      detail: string;
    };
    ToolCountsView: {
      /** @description In the last good listing. */
      reported: number;
      /** @description Of those, the ones that were not set aside. */
      available: number;
      /** @description Available, confirmed and unchanged since. */
      confirmed: number;
      /** @description Available, but changed since they were confirmed. */
      changed: number;
    };
    ConnectedAgentView: {
      /** @description The agent's id. */
      id: string;
      /** @description The agent's name. */
      name: string;
    };
    ConnectionView: {
      /** @description Its id. */
      id: string;
      /** @description The prefix of its tools' names. It never changes. */
      slug: string;
      /** @description What people call it, and the source of its results. */
      name: string;
      /**
       * @description How it is doing, for the member who asks.
       * @enum {string}
       */
      status: 'not_checked' | 'connecting' | 'connected' | 'needs_sign_in' | 'error';
      /** @description Why it is not connected. */
      problem?: components['schemas']['ConnectionProblemView'];
      /** @description Where the member who asks can sign in, if they need to. */
      signInUrl?: string;
      /** @description How many tools it has. */
      tools: components['schemas']['ToolCountsView'];
      /** @description The agents that are granted any of its tools. */
      agents: components['schemas']['ConnectedAgentView'][];
      /** @description The host or command, for its owner and admins. Never the whole address. */
      server?: string;
      /**
       * @description How it signs in.
       * @enum {string}
       */
      authType: 'none' | 'bearer' | 'header' | 'query' | 'basic' | 'oauth';
      /**
       * @description Whether calls run with one credential or with each person's own. It never changes.
       * @enum {string}
       */
      account: 'shared' | 'personal';
      /**
       * @description For whom its tools work.
       * @enum {string}
       */
      availability: 'workspace' | 'only_you';
      /**
       * @description Who may grant its tools to an agent.
       * @enum {string}
       */
      grantableBy: 'admins' | 'members';
      /**
       * @description Whether a member is asked before a call is made for them, unless they choose.
       * @enum {string}
       */
      guardrail: 'always_allow' | 'ask';
      /** @description Personal assistants may be granted its tools. */
      openToAssistants: boolean;
      /** @description The tools that are switched off. */
      disabledTools: string[];
      /** @description The member who made it. Null once they have left. */
      owner: string | null;
      /** @description The MCP version in use. */
      protocolVersion?: string;
      /**
       * @description The transport in use.
       * @enum {string}
       */
      transport?: 'http' | 'sse' | 'stdio';
      /** @description Oddities in its last listing. */
      warnings: string[];
      /** @description It has had no good listing for too long, so its calls wait. */
      lapsed: boolean;
      /**
       * Format: date-time
       * @description When it was last checked.
       */
      checkedAt: string | null;
      /**
       * Format: date-time
       * @description When it last gave a good listing.
       */
      listedAt: string | null;
      /**
       * Format: date-time
       * @description When it was made.
       */
      createdAt: string;
    };
    ServerInput: {
      /** @description The MCP server's address. Give this, `preset` or `command`. */
      url?: string;
      /**
       * @description A well-known server.
       * @enum {string}
       */
      preset?:
        | 'github'
        | 'slack'
        | 'notion'
        | 'jira'
        | 'linear'
        | 'stripe'
        | 'zapier'
        | 'figma'
        | 'vercel'
        | 'fetch'
        | 'git';
      /** @description A local server, whose command line is in STDIO_COMMANDS. */
      command?: string;
      /** @description The command's arguments. */
      args?: string[];
      /** @description The command's environment. */
      env?: {
        [key: string]: string;
      };
      /** @description The sign-in. Left out, it is OAuth if the server asks for it. */
      auth?: components['schemas']['AuthInput'];
    };
    AddressCheckView: {
      /** @description Something answered there. */
      reachable: boolean;
      /** @description The MCP version that it speaks. */
      protocolVersion?: string;
      /**
       * @description Its transport.
       * @enum {string}
       */
      transport?: 'http' | 'sse' | 'stdio';
      /**
       * @description The sign-in that it wants. `credential` is a key or password of some kind.
       * @enum {string}
       */
      signIn?: 'none' | 'oauth' | 'credential';
      /** @description What is wrong and what to do. */
      problem?: string;
    };
    ConnectionPage: {
      /** @description The items. */
      items: components['schemas']['ConnectionView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    ConnectionChangeInput: {
      /** @description What people call it, and the source of its results. */
      name?: string;
      /** @description A new sign-in. Confirmations and grants stay. */
      auth?: components['schemas']['AuthInput'];
      /**
       * @description For whom its tools work.
       * @enum {string}
       */
      availability?: 'workspace' | 'only_you';
      /**
       * @description Who may grant its tools to an agent.
       * @enum {string}
       */
      grantableBy?: 'admins' | 'members';
      /**
       * @description Whether a member is asked before a call is made for them, unless they choose.
       * @enum {string}
       */
      guardrail?: 'always_allow' | 'ask';
      /** @description Personal assistants may be granted its tools. */
      openToAssistants?: boolean;
      /** @description The tools that are off. All others are switched on. */
      disabledTools?: string[] | 'all';
    };
    SuggestionView: {
      /**
       * @description The suggested review group.
       * @enum {string}
       */
      group: 'lookup' | 'note' | 'route' | 'content' | 'message' | 'state';
      /** @description Why. */
      reasons: string[];
    };
    DifferenceView: {
      /** @description The field, as a JSON Pointer into the definition. */
      path: string;
      /** @description Its confirmed value. Absent if the field is new. */
      before?: unknown;
      /** @description Its value now. Absent if the field is gone. */
      after?: unknown;
    };
    ToolView: {
      /** @description The vendor's name for it. */
      name: string;
      /** @description The name that agents use. Null if it was never usable. */
      agentName: string | null;
      /** @description The vendor's title. */
      title?: string;
      /** @description The vendor's description. */
      description: string | null;
      /** @description An admin's description, which agents see instead. */
      pinnedDescription: string | null;
      /** @description The schema of its arguments. */
      inputSchema: unknown;
      /** @description The schema of its result. */
      outputSchema?: unknown;
      /** @description What the server says of it. Hints never lower review. */
      annotations: unknown;
      /** @description The hash of its definition. */
      fingerprint: string | null;
      /** @description The vendor lists it, and it is usable. */
      available: boolean;
      /** @description Why it is not available. */
      reason?: string;
      /** @description It is switched on. */
      enabled: boolean;
      /**
       * @description Where its confirmation stands.
       * @enum {string}
       */
      state: 'unconfirmed' | 'confirmed' | 'changed' | 'missing';
      /**
       * @description The group last confirmed.
       * @enum {string|null}
       */
      group: 'lookup' | 'note' | 'route' | 'content' | 'message' | 'state' | null;
      /** @description What accepting would confirm. */
      suggestion: components['schemas']['SuggestionView'] | null;
      /** @description Where it hides text or gives the model orders. */
      flags: string[];
      /** @description How it differs from what was confirmed. */
      differences: components['schemas']['DifferenceView'][];
      /** @description An agent has been granted it. */
      granted: boolean;
    };
    ToolPage: {
      /** @description The items. */
      items: components['schemas']['ToolView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    ToolChangeInput: {
      /** @description Off hides it from every agent at once. On applies at each agent's next publish. */
      enabled?: boolean;
      /** @description What agents see in place of the vendor's description. Null takes it away. */
      pinnedDescription?: string | null;
    };
    ConfirmationInput: {
      /** @description The tools, all or nothing. With no `group` the suggestion is accepted. `pending` accepts it for every new tool that has no flag. */
      tools:
        | {
            name: string;
            fingerprint: string;
            /** @enum {string} */
            group?: 'lookup' | 'note' | 'route' | 'content' | 'message' | 'state';
          }[]
        | 'pending';
    };
    SkippedToolView: {
      /** @description The vendor's name for it. */
      name: string;
      /** @description Why it has to be confirmed by name. */
      reason: string;
    };
    ConfirmationView: {
      /** @description How many tools this confirmed anew. */
      confirmed: number;
      /** @description What `pending` left for a closer look. */
      skipped: components['schemas']['SkippedToolView'][];
    };
    MyConnectionView: {
      /** @description They have an account of their own on it, and the vendor has not refused it. */
      signedIn: boolean;
      /** @description Where they can sign in, if they need to. */
      signInUrl?: string;
      /**
       * @description Their own choice, or else the connection's.
       * @enum {string}
       */
      guardrail: 'always_allow' | 'ask';
      /** @description They answered `always`, which covers confirmed lookups. */
      allowsLookups: boolean;
    };
    MyConnectionInput: {
      /** @description Their own credential, on a personal connection. */
      auth?: components['schemas']['AuthInput'];
      /**
       * @description Whether they are asked before a call is made for them.
       * @enum {string}
       */
      guardrail?: 'always_allow' | 'ask';
    };
    SignInLinkView: {
      /** @description Opens only for the member who asked, and leads to the vendor. */
      signInUrl: string;
    };
    PresetView: {
      /** @description Give it as `preset`. */
      id: string;
      /** @description The vendor's name. */
      name: string;
      /** @description Its address. */
      url?: string;
      /** @description Its command, if it is a local server. */
      command?: string;
      /** @description The command's arguments. */
      args?: string[];
      /**
       * @description How it usually signs in.
       * @enum {string}
       */
      signIn: 'none' | 'oauth' | 'bearer';
      /** @description The vendor's own instructions. */
      docsUrl: string;
      /** @description What an admin should know first. */
      note?: string;
    };
    PresetPage: {
      /** @description The items. */
      items: components['schemas']['PresetView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    AgentView: {
      /** @description The agent's id. */
      id: string;
      /** @description What people call the agent. */
      name: string;
      /**
       * @description An `assistant` belongs to one member.
       * @enum {string}
       */
      kind: 'agent' | 'assistant';
      /**
       * @description Which groups wait for review.
       * @enum {string}
       */
      mode: 'supervised' | 'guarded' | 'autonomous' | 'custom';
      /** @description The groups that the mode holds. */
      hold: ('lookup' | 'note' | 'route' | 'content' | 'message' | 'state')[];
      /** @description The published version: 0 until the first publish. */
      version: number;
      /** @description How long a request stays open while its call waits. */
      waitSeconds: number;
      /** @description Whether `tools/list` gives a search tool and a call tool in place of its own. */
      toolSearch: boolean;
      /** @description The members who manage it. */
      owners: string[];
      /** @description The members for whom it may act. */
      users: string[] | 'everyone';
      /**
       * Format: date-time
       * @description When it was created.
       */
      createdAt: string;
    };
    AgentPage: {
      /** @description The items. */
      items: components['schemas']['AgentView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    AgentInput: {
      /**
       * @description Which groups wait for review. The default is `supervised`.
       * @enum {string}
       */
      mode?: 'supervised' | 'guarded' | 'autonomous' | 'custom';
      /** @description The groups that mode `custom` holds. */
      hold?: ('lookup' | 'note' | 'route' | 'content' | 'message' | 'state')[];
      /** @description How long a request stays open while its call waits. The default is 3. */
      waitSeconds?: number;
      /** @description Whether `tools/list` gives a search tool and a call tool in place of its own. The default is no. */
      toolSearch?: boolean;
      /** @description The members who manage it. The default is its creator. */
      owners?: string[];
      /** @description The members for whom it may act. The default is everyone. */
      users?: string[] | 'everyone';
      /** @description What people call the agent. */
      name: string;
      /**
       * @description An `assistant` belongs to its creator and acts only for them.
       * @enum {string}
       */
      kind?: 'agent' | 'assistant';
    };
    AgentChangeInput: {
      /**
       * @description Which groups wait for review. The default is `supervised`.
       * @enum {string}
       */
      mode?: 'supervised' | 'guarded' | 'autonomous' | 'custom';
      /** @description The groups that mode `custom` holds. */
      hold?: ('lookup' | 'note' | 'route' | 'content' | 'message' | 'state')[];
      /** @description How long a request stays open while its call waits. The default is 3. */
      waitSeconds?: number;
      /** @description Whether `tools/list` gives a search tool and a call tool in place of its own. The default is no. */
      toolSearch?: boolean;
      /** @description The members who manage it. The default is its creator. */
      owners?: string[];
      /** @description The members for whom it may act. The default is everyone. */
      users?: string[] | 'everyone';
      /** @description What people call the agent. */
      name?: string;
    };
    GrantView: {
      /** @description The connection's id. */
      connection: string;
      /** @description The vendor's name for the tool. */
      tool: string;
      /** @description The name that agents use. */
      agentName: string;
      /** @description Arguments that are filled from the pass and never taken from the model. */
      bind: {
        [key: string]: 'id' | 'email' | 'name' | 'company' | 'plan';
      };
      /** @description Each call needs a code that is mailed to the person. */
      sensitive: boolean;
      /** @description Whether it is switched on. */
      enabled: boolean;
      /** @description The agent does nothing for a person until they have signed in to the connection. */
      required: boolean;
      /** @description It comes from a grant of `all`, which also takes in new tools at each publish. */
      byAll: boolean;
      /** @description Whether it is in the published version. */
      published: boolean;
    };
    GrantPage: {
      /** @description The items. */
      items: components['schemas']['GrantView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    GrantInput: {
      /** @description The connection's id. */
      connection: string;
      /** @description The vendor's names for the tools. */
      tools: string[] | 'all';
      /** @description Arguments that are filled from the pass and never taken from the model. */
      bind?: {
        [key: string]: 'id' | 'email' | 'name' | 'company' | 'plan';
      };
      /** @description Each call needs a code that is mailed to the person. */
      sensitive?: boolean;
      /** @description The default is on, and off for a sensitive tool. */
      enabled?: boolean;
      /** @description The agent does nothing for a person until they have signed in to the connection. Only for a personal connection. */
      required?: boolean;
    };
    RevocationInput: {
      /** @description The connection's id. */
      connection: string;
      /** @description The vendor's names for the tools. */
      tools: string[] | 'all';
    };
    LimitInput: {
      /** @description The most calls in a window. */
      calls?: number;
      /** @description In place of `calls`: CEL for the amount to add up, such as `args.amount`. */
      sum?: string;
      /** @description The most that `sum` may come to. A number, or text if it has more than 15 digits. */
      max?: string;
      /** @description The length of the sliding window. */
      perSeconds: number;
      /**
       * @description Counts each of these apart. By default all the rule's calls count together.
       * @enum {string}
       */
      per?: 'agent' | 'tool' | 'person';
    };
    RuleView: {
      /** @description Shown to reviewers, and to an agent whose call the rule refuses. */
      name?: string;
      /** @description An agent's id. Without it, the rule is for every agent. */
      agent?: string;
      /** @description A glob on the names that agents use, such as `stripe__*`. */
      tool: string;
      /** @description CEL over `args`, `person`, `tool`, `agent` and `now`. Without it, every call. */
      when?: string;
      /**
       * @description What happens to a call that matches, or that is beyond the limit.
       * @enum {string}
       */
      effect: 'deny' | 'hold' | 'allow';
      /** @description For `hold`: how many different people must approve. The default is 1. */
      approvals?: number;
      /** @description For `hold`: the role that those people must have. */
      role?: string;
      /** @description For `hold`: how long the call waits before it expires. */
      expirySeconds?: number;
      /** @description Makes the effect apply only to the calls beyond it. */
      limit?: components['schemas']['LimitInput'];
      /** @description The rule's id. */
      id: string;
      /** @description It was removed, and still binds an agent that has not been published since. */
      ending: boolean;
      /**
       * Format: date-time
       * @description When it was added.
       */
      createdAt: string;
    };
    ToolPolicyView: {
      /** @description The name that agents use. */
      agentName: string;
      /** @description The connection's id. */
      connection: string;
      /**
       * @description The group last confirmed.
       * @enum {string|null}
       */
      group: 'lookup' | 'note' | 'route' | 'content' | 'message' | 'state' | null;
      /**
       * @description What happens to a call that meets no rule's condition or limit.
       * @enum {string}
       */
      review: 'run' | 'hold' | 'refuse';
      /** @description The rules in force on the tool, which can decide a call otherwise. */
      rules: components['schemas']['RuleView'][];
      /** @description A stop refuses every call for now, whatever `review` says. */
      stopped: boolean;
      /** @description Why, as a sentence. */
      reason: string;
      /**
       * @description Why, as a stable name.
       * @enum {string}
       */
      reasonCode:
        | 'lookup'
        | 'mode_allows'
        | 'rule_allows'
        | 'unconfirmed'
        | 'changed'
        | 'listing_lapsed'
        | 'mode_holds'
        | 'held_until_republish'
        | 'rule_holds'
        | 'limit_reached'
        | 'rule_failed'
        | 'needs_consent'
        | 'needs_code'
        | 'not_granted'
        | 'rule_denies'
        | 'stopped'
        | 'invalid_arguments'
        | 'sign_in_required'
        | 'member_required'
        | 'value_not_on_pass'
        | 'email_not_on_pass'
        | 'code_not_sent'
        | 'plan_limit'
        | 'too_many_waiting'
        | 'denied'
        | 'consent_denied'
        | 'too_many_codes'
        | 'expired'
        | 'tool_changed'
        | 'binding_changed'
        | 'withdrawn'
        | 'tool_error'
        | 'needs_sign_in'
        | 'address_not_allowed'
        | 'vendor_unreachable'
        | 'vendor_timeout'
        | 'vendor_error'
        | 'vendor_protocol'
        | 'vendor_too_large'
        | 'cancelled'
        | 'not_sent'
        | 'node_lost'
        | 'restored'
        | 'settled';
      /**
       * @description How the tool would stand after the next publish.
       * @enum {string}
       */
      onRepublish: 'hidden' | 'refuse' | 'hold' | 'run';
    };
    AgentPolicyView: {
      /** @description The published version. */
      version: number;
      /**
       * @description The mode last set.
       * @enum {string}
       */
      mode: 'supervised' | 'guarded' | 'autonomous' | 'custom';
      /** @description The groups that are held, stricter modes since the publish included. */
      held: ('lookup' | 'note' | 'route' | 'content' | 'message' | 'state')[];
      /** @description The tools that the agent has. */
      tools: components['schemas']['ToolPolicyView'][];
      /** @description The tools that the next publish would add, as they would then stand. */
      added: components['schemas']['ToolPolicyView'][];
    };
    ToolChangeView: {
      /** @description The name that agents use. */
      agentName: string;
      /**
       * @description How the tool stands now.
       * @enum {string}
       */
      from: 'hidden' | 'refuse' | 'hold' | 'run';
      /**
       * @description How it would stand.
       * @enum {string}
       */
      to: 'hidden' | 'refuse' | 'hold' | 'run';
      /** @description A bound argument, a code, a required sign-in or a rule would no longer apply. */
      liftsRestriction: boolean;
      /** @description The ids of allow rules that would begin to cover it. */
      rulesBegun?: string[];
      /** @description The ids of hold and deny rules that would end. */
      rulesEnded?: string[];
    };
    ChangesView: {
      /** @description The tools that a publish would change. */
      tools: components['schemas']['ToolChangeView'][];
      /** @description The groups that would no longer be held. */
      released: ('lookup' | 'note' | 'route' | 'content' | 'message' | 'state')[];
      /** @description Names these changes. Send it with the publish. */
      digest: string;
    };
    AppliedToolView: {
      /** @description The name that agents use. */
      agentName: string;
      /**
       * @description How it stood at the publish.
       * @enum {string}
       */
      from: 'hidden' | 'refuse' | 'hold' | 'run';
      /**
       * @description How it stands now.
       * @enum {string}
       */
      to: 'hidden' | 'refuse' | 'hold' | 'run';
      /** @description A bound argument, a code, a required sign-in or a rule has been added. */
      addsRestriction: boolean;
    };
    AppliedView: {
      /** @description The tools that have become stricter. */
      tools: components['schemas']['AppliedToolView'][];
    };
    PublishInput: {
      /** @description Publish only if these are still the changes. */
      digest?: string;
    };
    PublishedView: {
      /** @description The agent's id. */
      id: string;
      /** @description Its new version. */
      version: number;
    };
    RepublishInput: {
      /** @description The agents' ids. The default is all. */
      agents?: string[] | 'all';
    };
    RepublishedView: {
      /** @description The agents that were republished. */
      agents: components['schemas']['PublishedView'][];
    };
    KeyView: {
      /** @description The key's id. */
      id: string;
      /** @description What the key is for. */
      name?: string;
      /**
       * Format: date-time
       * @description When it was made.
       */
      createdAt: string;
      /**
       * Format: date-time
       * @description When it expires, if ever.
       */
      expiresAt: string | null;
    };
    KeyPage: {
      /** @description The items. */
      items: components['schemas']['KeyView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    KeyInput: {
      /** @description What the key is for. */
      name?: string;
      /** @description Lets the key outlast the expiry of the token that makes it. Not for an assistant. */
      outlastToken?: boolean;
    };
    NewKeyView: {
      /** @description The key's id. */
      id: string;
      /** @description The key itself, shown only this once. */
      key: string;
      /**
       * Format: date-time
       * @description When it expires, if ever.
       */
      expiresAt: string | null;
    };
    VisitorInput: {
      /** @description Your own id for the visitor, whom you have verified. */
      id: string;
      /** @description Where codes for sensitive tools are mailed. */
      email?: string;
      /** @description The visitor's name. */
      name?: string;
      /** @description The visitor's company. */
      company?: string;
      /** @description The visitor's plan with you. */
      plan?: string;
    };
    PassInput: {
      /** @description Without it, the pass is for you. */
      visitor?: components['schemas']['VisitorInput'];
      /** @description How long it lasts. The default is an hour. It never outlasts the expiry of the token that makes it. */
      seconds?: number;
    };
    PassView: {
      /** @description The pass, shown only this once. */
      token: string;
      /**
       * Format: date-time
       * @description When it ends.
       */
      expiresAt: string;
    };
    CallInput: {
      /** @description The name that agents use for the tool. */
      tool: string;
      /** @description The tool's arguments. */
      arguments?: unknown;
    };
    PersonView: {
      /**
       * @description A person of the company, or an outside one.
       * @enum {string}
       */
      kind: 'member' | 'visitor';
      /** @description For a visitor, the id given by whoever vouched for them. */
      id?: string;
      /** @description Their name. */
      name?: string;
      /** @description Their email address. */
      email?: string;
      /** @description Their company. */
      company?: string;
      /** @description Their plan with you. */
      plan?: string;
    };
    RoleNeedView: {
      /** @description The role. */
      role: string;
      /** @description How many of its members must approve. */
      approvals: number;
    };
    FindingView: {
      /** @description The rule's id. */
      rule: string;
      /**
       * @description What it made of the call.
       * @enum {string}
       */
      found: 'matched' | 'failed' | 'within' | 'beyond';
      /** @description The calls that its limit had counted. */
      used?: number;
    };
    NoteView: {
      /** @description Who wrote it, such as `member:<id>`. */
      actor: string;
      /**
       * Format: date-time
       * @description When.
       */
      at: string;
      /** @description The note. */
      text: string;
    };
    CallView: {
      /** @description The call's id. */
      id: string;
      /** @description The agent's id. */
      agent: string;
      /** @description The connection's id. */
      connection: string;
      /** @description The name that agents use for the tool. */
      tool: string;
      /** @description The id of the person for whom it was made. */
      person: string | null;
      /**
       * @description Where it stands.
       * @enum {string}
       */
      status:
        | 'refused'
        | 'waiting'
        | 'approved'
        | 'running'
        | 'succeeded'
        | 'failed'
        | 'denied'
        | 'expired'
        | 'cancelled'
        | 'outcome_unknown';
      /** @description Why, as a sentence. */
      reason: string;
      /**
       * @description Why, as a stable name.
       * @enum {string}
       */
      reasonCode:
        | 'lookup'
        | 'mode_allows'
        | 'rule_allows'
        | 'unconfirmed'
        | 'changed'
        | 'listing_lapsed'
        | 'mode_holds'
        | 'held_until_republish'
        | 'rule_holds'
        | 'limit_reached'
        | 'rule_failed'
        | 'needs_consent'
        | 'needs_code'
        | 'not_granted'
        | 'rule_denies'
        | 'stopped'
        | 'invalid_arguments'
        | 'sign_in_required'
        | 'member_required'
        | 'value_not_on_pass'
        | 'email_not_on_pass'
        | 'code_not_sent'
        | 'plan_limit'
        | 'too_many_waiting'
        | 'denied'
        | 'consent_denied'
        | 'too_many_codes'
        | 'expired'
        | 'tool_changed'
        | 'binding_changed'
        | 'withdrawn'
        | 'tool_error'
        | 'needs_sign_in'
        | 'address_not_allowed'
        | 'vendor_unreachable'
        | 'vendor_timeout'
        | 'vendor_error'
        | 'vendor_protocol'
        | 'vendor_too_large'
        | 'cancelled'
        | 'not_sent'
        | 'node_lost'
        | 'restored'
        | 'settled';
      /** @description What it still waits for. */
      waitingFor: ('review' | 'consent' | 'code')[];
      /**
       * Format: date-time
       * @description When it was made.
       */
      requestedAt: string;
      /**
       * Format: date-time
       * @description When it was approved or denied.
       */
      decidedAt: string | null;
      /**
       * Format: date-time
       * @description When it expires, while it waits.
       */
      expiresAt: string | null;
      /** @description How long the vendor took. */
      durationMs: number | null;
      /** @description The connection's name, for citations. Only with a single call. */
      source?: string;
      /** @description Who the person is. Only with a single call. */
      for?: components['schemas']['PersonView'];
      /** @description The members who approved it. Only with a single call. */
      approvers?: string[];
      /** @description How many approvals it needs in all. Only with a single call. */
      approvalsNeeded?: number;
      /** @description The roles among those approvals. Only with a single call. */
      rolesNeeded?: components['schemas']['RoleNeedView'][];
      /** @description What rules made of it. Only with a single call. */
      rules?: components['schemas']['FindingView'][];
      /** @description People's notes. Only with a single call. */
      notes?: components['schemas']['NoteView'][];
      /** @description Exactly what the vendor gets. Only with a single call, if you may read them. */
      arguments?: unknown;
      /** @description The MCP result. Only with a single call, if you may read it. */
      result?: unknown;
    };
    CallPage: {
      /** @description The items. */
      items: components['schemas']['CallView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    NoteInput: {
      /** @description A note, which the agent reads too. */
      note?: string;
    };
    ResolveInput: {
      /** @description A note, which the agent reads too. */
      note?: string;
      /**
       * @description What you found at the vendor.
       * @enum {string}
       */
      outcome: 'succeeded' | 'failed';
    };
    ConsentInput: {
      /**
       * @description `always` also covers the connection's confirmed lookups from now on.
       * @enum {string}
       */
      choice: 'once' | 'always' | 'deny';
    };
    CodeInput: {
      /** @description The code that was mailed. */
      code: string;
    };
    PlanInput: {
      /** @description What the calls are for. */
      title?: string;
      /** @description The calls, each of which may then be made once. */
      calls: components['schemas']['CallInput'][];
      /** @description How long the approval lasts. The default is an hour. */
      seconds?: number;
    };
    PlanStepView: {
      /** @description The name that agents use for the tool. */
      tool: string;
      /** @description Exactly what the vendor would get, if you may read it. */
      arguments?: unknown;
      /** @description The id of the call that used this step. */
      call: string | null;
    };
    PlanView: {
      /** @description The plan's id. */
      id: string;
      /** @description The agent's id. */
      agent: string;
      /** @description The id of the person for whom it is made. */
      person: string | null;
      /** @description What the calls are for, in the agent's words. */
      title?: string;
      /**
       * @description Where it stands.
       * @enum {string}
       */
      status: 'waiting' | 'approved' | 'denied' | 'expired' | 'used';
      /** @description What it still waits for. */
      waitingFor: ('review' | 'consent')[];
      /** @description The members who approved it. */
      approvers: string[];
      /** @description Its calls. */
      calls: components['schemas']['PlanStepView'][];
      /**
       * Format: date-time
       * @description When it was submitted.
       */
      submittedAt: string;
      /**
       * Format: date-time
       * @description When it expires undecided, or when its approval ends.
       */
      expiresAt: string;
    };
    PlanPage: {
      /** @description The items. */
      items: components['schemas']['PlanView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    HourView: {
      /**
       * Format: date-time
       * @description When the hour began.
       */
      hour: string;
      /** @description The calls that were made in it. */
      calls: number;
      /** @description Those that failed, or whose outcome is unknown. */
      failed: number;
      /** @description Those that waited and were approved. */
      approved: number;
      /** @description How long those waited on average. */
      approvalMs: number | null;
    };
    StatisticsView: {
      /** @description The calls that wait for review now. */
      waiting: number;
      /** @description The unknown outcomes that nobody has settled. */
      unknown: number;
      /** @description The hours that had calls, oldest first. */
      hours: components['schemas']['HourView'][];
    };
    RuleInput: {
      /** @description Shown to reviewers, and to an agent whose call the rule refuses. */
      name?: string;
      /** @description An agent's id. Without it, the rule is for every agent. */
      agent?: string;
      /** @description A glob on the names that agents use, such as `stripe__*`. */
      tool: string;
      /** @description CEL over `args`, `person`, `tool`, `agent` and `now`. Without it, every call. */
      when?: string;
      /**
       * @description What happens to a call that matches, or that is beyond the limit.
       * @enum {string}
       */
      effect: 'deny' | 'hold' | 'allow';
      /** @description For `hold`: how many different people must approve. The default is 1. */
      approvals?: number;
      /** @description For `hold`: the role that those people must have. */
      role?: string;
      /** @description For `hold`: how long the call waits before it expires. */
      expirySeconds?: number;
      /** @description Makes the effect apply only to the calls beyond it. */
      limit?: components['schemas']['LimitInput'];
    };
    SavedRuleView: {
      /** @description Shown to reviewers, and to an agent whose call the rule refuses. */
      name?: string;
      /** @description An agent's id. Without it, the rule is for every agent. */
      agent?: string;
      /** @description A glob on the names that agents use, such as `stripe__*`. */
      tool: string;
      /** @description CEL over `args`, `person`, `tool`, `agent` and `now`. Without it, every call. */
      when?: string;
      /**
       * @description What happens to a call that matches, or that is beyond the limit.
       * @enum {string}
       */
      effect: 'deny' | 'hold' | 'allow';
      /** @description For `hold`: how many different people must approve. The default is 1. */
      approvals?: number;
      /** @description For `hold`: the role that those people must have. */
      role?: string;
      /** @description For `hold`: how long the call waits before it expires. */
      expirySeconds?: number;
      /** @description Makes the effect apply only to the calls beyond it. */
      limit?: components['schemas']['LimitInput'];
      /** @description The rule's id. */
      id: string;
      /** @description It was removed, and still binds an agent that has not been published since. */
      ending: boolean;
      /**
       * Format: date-time
       * @description When it was added.
       */
      createdAt: string;
      /** @description Likely mistakes. The rule is saved, since a tool can come later. */
      warnings: string[];
    };
    RulePage: {
      /** @description The items. */
      items: components['schemas']['RuleView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    StopInput: {
      /** @description An agent's id. */
      agent?: string;
      /** @description A connection's id. With neither, the whole workspace stops. */
      connection?: string;
      /** @description Why. Members read it, and agents do not. */
      reason: string;
    };
    StopView: {
      /** @description The stop's id. */
      id: string;
      /** @description The agent that it stops. */
      agent: string | null;
      /** @description The connection that it stops. */
      connection: string | null;
      /** @description Why. */
      reason: string;
      /** @description Who stopped it, such as `member:<id>`. */
      stoppedBy: string;
      /**
       * Format: date-time
       * @description When.
       */
      stoppedAt: string;
      /** @description Who lifted it. */
      liftedBy: string | null;
      /**
       * Format: date-time
       * @description When it was lifted.
       */
      liftedAt: string | null;
    };
    StopPage: {
      /** @description The items. */
      items: components['schemas']['StopView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    BacktestInput: {
      /** @description Rules to try without saving them. */
      addRules?: components['schemas']['RuleInput'][];
      /** @description The ids of rules to do without. */
      removeRules?: string[];
      /** @description Tools to do without, by the names that agents use. */
      revokeTools?: string[];
      /** @description An ISO date or time. The default is 30 days ago. */
      since?: string;
    };
    WayView: {
      /**
       * @description What was decided.
       * @enum {string}
       */
      from: 'run' | 'hold' | 'refuse';
      /**
       * @description What the draft decides.
       * @enum {string}
       */
      to: 'run' | 'hold' | 'refuse';
      /** @description The approvals that were needed. */
      fromApprovals: number;
      /** @description The approvals that the draft needs. */
      toApprovals: number;
      /** @description How many calls change this way. */
      calls: number;
    };
    ExampleView: {
      /**
       * @description What was decided.
       * @enum {string}
       */
      from: 'run' | 'hold' | 'refuse';
      /**
       * @description What the draft decides.
       * @enum {string}
       */
      to: 'run' | 'hold' | 'refuse';
      /** @description The approvals that were needed. */
      fromApprovals: number;
      /** @description The approvals that the draft needs. */
      toApprovals: number;
      /** @description The call's id. */
      call: string;
      /** @description The name that agents use for the tool. */
      tool: string;
      /**
       * Format: date-time
       * @description When the call was made.
       */
      requestedAt: string;
      /** @description Why the draft decides so, as a sentence. */
      reason: string;
      /**
       * @description Why, as a stable name.
       * @enum {string}
       */
      reasonCode:
        | 'lookup'
        | 'mode_allows'
        | 'rule_allows'
        | 'unconfirmed'
        | 'changed'
        | 'listing_lapsed'
        | 'mode_holds'
        | 'held_until_republish'
        | 'rule_holds'
        | 'limit_reached'
        | 'rule_failed'
        | 'needs_consent'
        | 'needs_code'
        | 'not_granted'
        | 'rule_denies'
        | 'stopped'
        | 'invalid_arguments'
        | 'sign_in_required'
        | 'member_required'
        | 'value_not_on_pass'
        | 'email_not_on_pass'
        | 'code_not_sent'
        | 'plan_limit'
        | 'too_many_waiting'
        | 'denied'
        | 'consent_denied'
        | 'too_many_codes'
        | 'expired'
        | 'tool_changed'
        | 'binding_changed'
        | 'withdrawn'
        | 'tool_error'
        | 'needs_sign_in'
        | 'address_not_allowed'
        | 'vendor_unreachable'
        | 'vendor_timeout'
        | 'vendor_error'
        | 'vendor_protocol'
        | 'vendor_too_large'
        | 'cancelled'
        | 'not_sent'
        | 'node_lost'
        | 'restored'
        | 'settled';
    };
    BacktestView: {
      /** @description The calls that were decided again. */
      calls: number;
      /** @description How many of them the draft decides otherwise. */
      changed: number;
      /** @description Calls left out: refused for a reason that is no part of the draft, or not readable. */
      skipped: number;
      /** @description Of the calls decided again, those on which a rule could not be evaluated. */
      failed: number;
      /** @description How many change each way. */
      ways: components['schemas']['WayView'][];
      /** @description The first few calls of each way. */
      examples: components['schemas']['ExampleView'][];
    };
    MadeUpPersonInput: {
      /**
       * @description The default is `visitor`.
       * @enum {string}
       */
      kind?: 'member' | 'visitor';
      /** @description A member's id, or your own id for a visitor. */
      id: string;
      /** @description Their email address. */
      email?: string;
      /** @description Their name. */
      name?: string;
      /** @description Their company. */
      company?: string;
      /** @description Their plan with you. */
      plan?: string;
    };
    DryRunInput: {
      /** @description Rules to try without saving them. */
      addRules?: components['schemas']['RuleInput'][];
      /** @description The ids of rules to do without. */
      removeRules?: string[];
      /** @description Tools to do without, by the names that agents use. */
      revokeTools?: string[];
      /** @description The name that agents use for the tool. */
      tool: string;
      /** @description The tool's arguments. */
      arguments?: unknown;
      /** @description The person for whom the call is made. */
      person?: components['schemas']['MadeUpPersonInput'];
      /** @description The ISO time that rules see as `now`. Limits are read as they stand. */
      at?: string;
      /** @description Decide under the draft, not the policy in force. Any change to try implies it. */
      draft?: boolean;
    };
    TriedRuleView: {
      /** @description Shown to reviewers, and to an agent whose call the rule refuses. */
      name?: string;
      /** @description An agent's id. Without it, the rule is for every agent. */
      agent?: string;
      /** @description A glob on the names that agents use, such as `stripe__*`. */
      tool: string;
      /** @description CEL over `args`, `person`, `tool`, `agent` and `now`. Without it, every call. */
      when?: string;
      /**
       * @description What happens to a call that matches, or that is beyond the limit.
       * @enum {string}
       */
      effect: 'deny' | 'hold' | 'allow';
      /** @description For `hold`: how many different people must approve. The default is 1. */
      approvals?: number;
      /** @description For `hold`: the role that those people must have. */
      role?: string;
      /** @description For `hold`: how long the call waits before it expires. */
      expirySeconds?: number;
      /** @description Makes the effect apply only to the calls beyond it. */
      limit?: components['schemas']['LimitInput'];
      /** @description The rule's id. */
      id: string;
      /** @description It was removed, and still binds an agent that has not been published since. */
      ending: boolean;
      /**
       * Format: date-time
       * @description When it was added.
       */
      createdAt: string;
      /**
       * @description What it made of the call. `not_tried` means that the call was decided before it.
       * @enum {string}
       */
      found: 'matched' | 'not_matched' | 'failed' | 'within' | 'beyond' | 'not_tried';
      /** @description Why it could not be evaluated. */
      problem?: string;
      /** @description The calls that its limit has counted. */
      used?: number;
    };
    DryRunView: {
      /**
       * @description What would happen.
       * @enum {string}
       */
      review: 'run' | 'hold' | 'refuse';
      /** @description Why, as a sentence. */
      reason: string;
      /**
       * @description Why, as a stable name.
       * @enum {string}
       */
      reasonCode:
        | 'lookup'
        | 'mode_allows'
        | 'rule_allows'
        | 'unconfirmed'
        | 'changed'
        | 'listing_lapsed'
        | 'mode_holds'
        | 'held_until_republish'
        | 'rule_holds'
        | 'limit_reached'
        | 'rule_failed'
        | 'needs_consent'
        | 'needs_code'
        | 'not_granted'
        | 'rule_denies'
        | 'stopped'
        | 'invalid_arguments'
        | 'sign_in_required'
        | 'member_required'
        | 'value_not_on_pass'
        | 'email_not_on_pass'
        | 'code_not_sent'
        | 'plan_limit'
        | 'too_many_waiting'
        | 'denied'
        | 'consent_denied'
        | 'too_many_codes'
        | 'expired'
        | 'tool_changed'
        | 'binding_changed'
        | 'withdrawn'
        | 'tool_error'
        | 'needs_sign_in'
        | 'address_not_allowed'
        | 'vendor_unreachable'
        | 'vendor_timeout'
        | 'vendor_error'
        | 'vendor_protocol'
        | 'vendor_too_large'
        | 'cancelled'
        | 'not_sent'
        | 'node_lost'
        | 'restored'
        | 'settled';
      /** @description What it would wait for. */
      waitingFor: ('review' | 'consent' | 'code')[];
      /** @description How many different people would have to approve. */
      approvals: number;
      /** @description The roles among them. */
      roles: components['schemas']['RoleNeedView'][];
      /** @description How long it would wait, if a rule says. */
      expirySeconds?: number;
      /** @description Every rule on the tool. */
      rules: components['schemas']['TriedRuleView'][];
    };
    ProposalInput: {
      /** @description Rules to try without saving them. */
      addRules?: components['schemas']['RuleInput'][];
      /** @description The ids of rules to do without. */
      removeRules?: string[];
      /** @description Tools to do without, by the names that agents use. */
      revokeTools?: string[];
    };
    ToolAdviceView: {
      /** @description The name that agents use for the tool. */
      tool: string;
      /**
       * @description What its history shows.
       * @enum {string}
       */
      finding: 'always_approved' | 'always_denied' | 'never_used';
      /** @description Its calls in the period. */
      calls: number;
      /** @description Those that people approved. */
      approved: number;
      /** @description Those that reviewers denied. */
      denied: number;
      /** @description The change to consider. Nothing is applied. */
      proposal: components['schemas']['ProposalInput'];
      /** @description The tool's calls, decided again under the draft with that change. */
      backtest: components['schemas']['BacktestView'];
    };
    AdviceView: {
      /** @description One item for each tool that stands out. */
      items: components['schemas']['ToolAdviceView'][];
    };
    CountView: {
      /** @description The agent, tool or person that it counts, for a limit with `per`. */
      holder: string | null;
      /** @description The calls or the sum in the window. A sum needs the permission audit.payloads. */
      used: string | null;
    };
    LimitUsageView: {
      /** @description The rule's id. */
      rule: string;
      /** @description The most calls, or the largest sum. */
      max: string;
      /** @description The length of the window. */
      perSeconds: number;
      /** @description The hundred fullest counts. */
      counts: components['schemas']['CountView'][];
    };
    UsageView: {
      /** @description The name of the workspace's plan. */
      plan: string;
      /** @description The calendar month in UTC, such as 2027-03. */
      month: string;
      /** @description The plan's allowance. */
      callsPerMonth: number | null;
      /** @description The calls that count towards it. They are not counted without an allowance. */
      calls: number | null;
      /** @description Every limit that a rule sets. */
      limits: components['schemas']['LimitUsageView'][];
    };
    VerdictsInput: {
      /** @description A note, which the agent reads too. */
      note?: string;
      /** @description The ids of up to 1000 calls. */
      calls: string[];
    };
    ProblemView: {
      /** @description The HTTP status's name. */
      title: string;
      /** @description The HTTP status. */
      status: number;
      /** @description A stable name for the problem. */
      code: string;
      /** @description What is wrong and what to do. */
      detail: string;
    };
    VerdictView: {
      /** @description The call's id. */
      id: string;
      /**
       * @description Where it stands now, if it was decided.
       * @enum {string}
       */
      status?:
        | 'refused'
        | 'waiting'
        | 'approved'
        | 'running'
        | 'succeeded'
        | 'failed'
        | 'denied'
        | 'expired'
        | 'cancelled'
        | 'outcome_unknown';
      /** @description Why it was not decided. */
      problem?: components['schemas']['ProblemView'];
    };
    VerdictsView: {
      /** @description One item for each call, in the order given. */
      items: components['schemas']['VerdictView'][];
    };
    EventView: {
      /** @description Its place in the log. Positions grow, with gaps. */
      position: number;
      /** @description The stream that it belongs to. */
      stream: string;
      /** @description Its place in the stream, from 1. */
      version: number;
      /** @description What happened. */
      type: string;
      /** @description The version of the shape of `data`. */
      schemaVersion: number;
      /**
       * Format: date-time
       * @description When it was recorded.
       */
      at: string;
      /** @description `member:<id>`, `agent:<id>`, `operator` or `system`. */
      actor: string;
      /** @description The fields of its type. */
      data: unknown;
    };
    EventPage: {
      /** @description The items. */
      items: components['schemas']['EventView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    ToldEventView: {
      /** @description Its place in the log. Positions grow, with gaps. */
      position: number;
      /** @description The stream that it belongs to. */
      stream: string;
      /** @description Its place in the stream, from 1. */
      version: number;
      /** @description What happened. */
      type: string;
      /** @description The version of the shape of `data`. */
      schemaVersion: number;
      /**
       * Format: date-time
       * @description When it was recorded.
       */
      at: string;
      /** @description `member:<id>`, `agent:<id>`, `operator` or `system`. */
      actor: string;
      /** @description The fields of its type. */
      data: unknown;
      /** @description The actor's name, or their id if they have been erased. */
      actorName: string;
      /** @description Who did what, in plain words. */
      sentence: string;
    };
    TimelineEventView: {
      /** @description Its place in the log. Positions grow, with gaps. */
      position: number;
      /** @description The stream that it belongs to. */
      stream: string;
      /** @description Its place in the stream, from 1. */
      version: number;
      /** @description What happened. */
      type: string;
      /** @description The version of the shape of `data`. */
      schemaVersion: number;
      /**
       * Format: date-time
       * @description When it was recorded.
       */
      at: string;
      /** @description `member:<id>`, `agent:<id>`, `operator` or `system`. */
      actor: string;
      /** @description The fields of its type. */
      data: unknown;
      /** @description The actor's name, or their id if they have been erased. */
      actorName: string;
      /** @description Who did what, in plain words. */
      sentence: string;
      /** @description With a call's request: its decisions and its outcome, up to `to`. */
      afterwards: components['schemas']['ToldEventView'][];
    };
    TimelineEventPage: {
      /** @description The items. */
      items: components['schemas']['TimelineEventView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    StepView: {
      /** @description Its place in the log. Positions grow, with gaps. */
      position: number;
      /** @description The stream that it belongs to. */
      stream: string;
      /** @description Its place in the stream, from 1. */
      version: number;
      /** @description What happened. */
      type: string;
      /** @description The version of the shape of `data`. */
      schemaVersion: number;
      /**
       * Format: date-time
       * @description When it was recorded.
       */
      at: string;
      /** @description `member:<id>`, `agent:<id>`, `operator` or `system`. */
      actor: string;
      /** @description The fields of its type. */
      data: unknown;
      /** @description The actor's name, or their id if they have been erased. */
      actorName: string;
      /** @description Who did what, in plain words. */
      sentence: string;
      /**
       * @description The part that it played.
       * @enum {string}
       */
      kind:
        | 'listing'
        | 'confirmation'
        | 'mode'
        | 'grant'
        | 'publish'
        | 'rule'
        | 'guardrail'
        | 'restriction'
        | 'plan'
        | 'request'
        | 'approval'
        | 'run'
        | 'afterwards';
    };
    ExplanationView: {
      /** @description The call's id. */
      id: string;
      /**
       * @description How it stands.
       * @enum {string}
       */
      status:
        | 'refused'
        | 'waiting'
        | 'approved'
        | 'running'
        | 'succeeded'
        | 'failed'
        | 'denied'
        | 'expired'
        | 'cancelled'
        | 'outcome_unknown';
      /** @description Why, as a sentence. */
      reason: string;
      /**
       * @description Why, as a stable name.
       * @enum {string}
       */
      reasonCode:
        | 'lookup'
        | 'mode_allows'
        | 'rule_allows'
        | 'unconfirmed'
        | 'changed'
        | 'listing_lapsed'
        | 'mode_holds'
        | 'held_until_republish'
        | 'rule_holds'
        | 'limit_reached'
        | 'rule_failed'
        | 'needs_consent'
        | 'needs_code'
        | 'not_granted'
        | 'rule_denies'
        | 'stopped'
        | 'invalid_arguments'
        | 'sign_in_required'
        | 'member_required'
        | 'value_not_on_pass'
        | 'email_not_on_pass'
        | 'code_not_sent'
        | 'plan_limit'
        | 'too_many_waiting'
        | 'denied'
        | 'consent_denied'
        | 'too_many_codes'
        | 'expired'
        | 'tool_changed'
        | 'binding_changed'
        | 'withdrawn'
        | 'tool_error'
        | 'needs_sign_in'
        | 'address_not_allowed'
        | 'vendor_unreachable'
        | 'vendor_timeout'
        | 'vendor_error'
        | 'vendor_protocol'
        | 'vendor_too_large'
        | 'cancelled'
        | 'not_sent'
        | 'node_lost'
        | 'restored'
        | 'settled';
      /** @description The version of the policy that first decided it. */
      policyVersion: number;
      /** @description The events that decided it, and its own, oldest first. */
      steps: components['schemas']['StepView'][];
    };
    FactView: {
      /**
       * @description A `grant` is a tool as one agent has it, and a `tool` is one as its connection has it.
       * @enum {string}
       */
      kind: 'agent' | 'grant' | 'connection' | 'tool' | 'member' | 'rule' | 'stop' | 'workspace';
      /** @description Its id: for a grant the agent's, and for a tool the connection's. */
      id: string;
      /** @description On a grant or a tool, the name that agents use. */
      tool?: string;
      /** @description The agent's, connection's or member's name, unless erased. */
      name?: string;
      /** @description How it stood. */
      state: unknown;
    };
    FactPage: {
      /** @description The items. */
      items: components['schemas']['FactView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    FactChangeView: {
      /**
       * @description A `grant` is a tool as one agent has it, and a `tool` is one as its connection has it.
       * @enum {string}
       */
      kind: 'agent' | 'grant' | 'connection' | 'tool' | 'member' | 'rule' | 'stop' | 'workspace';
      /** @description Its id: for a grant the agent's, and for a tool the connection's. */
      id: string;
      /** @description On a grant or a tool, the name that agents use. */
      tool?: string;
      /** @description The agent's, connection's or member's name, unless erased. */
      name?: string;
      /** @description How it stood at first, or null if it was not there. */
      before: unknown;
      /** @description How it stood at last, or null if it had gone. */
      after: unknown;
    };
    FactChangePage: {
      /** @description The items. */
      items: components['schemas']['FactChangeView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    SigningKeyView: {
      /** @description Names the key in checkpoints. */
      id: string;
      /** @description Ed25519, in PEM. */
      publicKey: string;
      /**
       * Format: date-time
       * @description When it began to sign.
       */
      createdAt: string;
    };
    AuditKeyView: {
      /** @description Names the key in checkpoints. */
      id: string;
      /** @description Ed25519, in PEM. */
      publicKey: string;
      /**
       * Format: date-time
       * @description When it began to sign.
       */
      createdAt: string;
      /** @description The keys before it, which verify the exports of their time. */
      earlier: components['schemas']['SigningKeyView'][];
    };
    CheckpointView: {
      /** @description Always `Checkpoint`. */
      type: string;
      /** @description The version of the export format. */
      format: number;
      /** @description The workspace's id. */
      workspace: string;
      /** @description How many events it covers. */
      events: number;
      /** @description The position of the last of them. */
      position: number;
      /**
       * Format: date-time
       * @description The time of the last of them.
       */
      lastEventAt: string;
      /** @description The hash of the chain of those events. */
      hash: string;
      /** @description The hash of the chain of the policy's events alone. */
      policyHash: string;
      /**
       * Format: date-time
       * @description When it was signed.
       */
      at: string;
      /** @description The id of the key that signed it. */
      key: string;
      /** @description Ed25519, in base64url. */
      signature: string;
    };
    AuditSettingsView: {
      /** @description How long after a call ends its arguments, result and notes are deleted. */
      retentionSeconds: number | null;
      /** @description Whether checkpoints are posted to an outside address. */
      copiesCheckpoints: boolean;
      /**
       * Format: date-time
       * @description When that address last took one.
       */
      copiedAt: string | null;
      /** @description Why the last post failed. */
      copyProblem: string | null;
    };
    AuditSettingsInput: {
      /** @description How long after a call ends its arguments, result and notes are deleted. Null keeps them. */
      retentionSeconds?: number | null;
      /** @description New checkpoints are posted to this address, which is never shown again. */
      checkpointUrl?: string | null;
    };
    ErasureInput: {
      /** @description Your own id for a visitor, as given on their passes. */
      visitor?: string;
      /** @description The id of a member or a former member. */
      member?: string;
    };
    ErasureView: {
      /** @description The random id by which the log still knows the person. */
      person: string;
      /**
       * @description What they were.
       * @enum {string}
       */
      kind: 'member' | 'visitor';
    };
    ChannelInput: {
      /** @description For `webhook` and `slack`: the address. It is never shown again. */
      url?: string;
      /** @description For `email`: the mailbox. It is never shown again. */
      to?: string;
      /** @description What it tells of. The default is everything. */
      topics?: (
        | 'call.waiting'
        | 'call.needs_consent'
        | 'call.outcome_unknown'
        | 'plan.waiting'
        | 'tool.changed'
        | 'sign_in.lapsed'
      )[];
      /** @description Whether notices carry a call's arguments. The default is no. */
      includeArguments?: boolean;
      /** @description The default is on. */
      enabled?: boolean;
      /** @description What people call the channel. */
      name: string;
      /**
       * @description A signed webhook, a Slack app's incoming webhook, or mail.
       * @enum {string}
       */
      kind: 'webhook' | 'slack' | 'email';
    };
    ChannelView: {
      /** @description The channel's id. */
      id: string;
      /** @description What people call the channel. */
      name: string;
      /**
       * @description A signed webhook, a Slack app's incoming webhook, or mail.
       * @enum {string}
       */
      kind: 'webhook' | 'slack' | 'email';
      /** @description What it tells of. */
      topics: (
        | 'call.waiting'
        | 'call.needs_consent'
        | 'call.outcome_unknown'
        | 'plan.waiting'
        | 'tool.changed'
        | 'sign_in.lapsed'
      )[];
      /** @description Whether notices carry a call's arguments. */
      includeArguments: boolean;
      /** @description Whether it is switched on. */
      enabled: boolean;
      /**
       * Format: date-time
       * @description When it was added.
       */
      createdAt: string;
      /** @description A webhook's signing secret. Only in the reply that made it. */
      secret?: string;
    };
    ChannelPage: {
      /** @description The items. */
      items: components['schemas']['ChannelView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    ChannelChangeInput: {
      /** @description For `webhook` and `slack`: the address. It is never shown again. */
      url?: string;
      /** @description For `email`: the mailbox. It is never shown again. */
      to?: string;
      /** @description What it tells of. The default is everything. */
      topics?: (
        | 'call.waiting'
        | 'call.needs_consent'
        | 'call.outcome_unknown'
        | 'plan.waiting'
        | 'tool.changed'
        | 'sign_in.lapsed'
      )[];
      /** @description Whether notices carry a call's arguments. The default is no. */
      includeArguments?: boolean;
      /** @description The default is on. */
      enabled?: boolean;
      /** @description What people call the channel. */
      name?: string;
    };
    AttemptView: {
      /**
       * Format: date-time
       * @description When it began.
       */
      at: string;
      /** @description Whether the receiver took the notice. */
      succeeded: boolean;
      /** @description The receiver's HTTP or SMTP status, if it refused or took a post. */
      statusCode: number | null;
      /** @description Why it failed. */
      problem: string | null;
    };
    DeliveryView: {
      /** @description The delivery's id, which a webhook's receiver sees as `webhook-id`. */
      id: string;
      /** @description The channel's id. */
      channel: string;
      /**
       * @description What it tells of.
       * @enum {string}
       */
      topic:
        | 'call.waiting'
        | 'call.needs_consent'
        | 'call.outcome_unknown'
        | 'plan.waiting'
        | 'tool.changed'
        | 'sign_in.lapsed'
        | 'test';
      /** @description How many calls, tools or connections it tells of. */
      count: number;
      /** @description Those that it names, as a webhook lists them, without arguments. */
      items: unknown;
      /**
       * @description A `pending` one will be tried again.
       * @enum {string}
       */
      status: 'pending' | 'delivered' | 'failed';
      /**
       * Format: date-time
       * @description When it was made.
       */
      createdAt: string;
      /**
       * Format: date-time
       * @description When it is tried next.
       */
      nextAttemptAt: string | null;
      /** @description The attempts, oldest first. */
      attempts: components['schemas']['AttemptView'][];
    };
    DeliveryPage: {
      /** @description The items. */
      items: components['schemas']['DeliveryView'][];
      /** @description Gives the next page as `after`. Null at the end. */
      next: string | null;
    };
    ConfigurationView: {
      /** @description The workspace, in the form that plan and apply take. */
      configuration: unknown;
      /** @description What was left out, and why. */
      notes: string[];
    };
    ConfigurationInput: {
      /** @description The file's content as JSON, with its references as they are written. */
      configuration: unknown;
      /** @description What the references stand for, by `env:NAME` or `file:PATH`. */
      secrets?: {
        [key: string]: string;
      };
      /** @description Remove the connections, agents, rules and roles that the file leaves out. */
      prune?: boolean;
      /** @description Also publish the file's agents, so that looser changes apply at once. */
      publish?: boolean;
      /** @description A plan's digest. 409 if the workspace or the file has changed since. */
      digest?: string;
    };
    ConfigurationChangeView: {
      /** @description What it changes, such as `agent Support`. */
      subject: string;
      /** @description The change, in words. */
      change: string;
      /**
       * @description Whether it restricts or permits.
       * @enum {string}
       */
      effect: 'stricter' | 'looser' | 'neutral';
      /**
       * @description At once, or at each agent's next publish.
       * @enum {string}
       */
      applies: 'now' | 'publish';
    };
    ConfigurationPlanView: {
      /** @description The changes, in order. */
      changes: components['schemas']['ConfigurationChangeView'][];
      /** @description What is left as it is, and why. */
      notes: string[];
      /** @description Names the file and the workspace as they were planned. Send it with the apply. */
      digest: string;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
  health: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['HealthView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  readiness: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['HealthView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  workspaces: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['WorkspacePage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  createWorkspace: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewWorkspaceInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NewWorkspaceView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  workspace: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['WorkspaceView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  setWorkspacePlan: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['WorkspacePlanInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['WorkspaceView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  members: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MemberPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  addMember: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewMemberInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['InvitedMemberView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  addServiceAccount: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ServiceAccountInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ServiceAccountView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  acceptInvitation: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['InvitationInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AcceptedInvitationView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  memberNames: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description Ids with commas between them, of former members too. The default is every member. */
        ids?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MemberNamePage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  member: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MemberView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  removeMember: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  changeMember: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['MemberRoleInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MemberView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  me: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MeView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  changeMe: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['MeInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MeView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  tokens: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description Whose tokens. The default is yours. */
        member?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TokenPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  issueToken: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewTokenInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NewTokenView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  revokeToken: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  permissions: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PermissionPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  roles: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RolePage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  createRole: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewRoleInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RoleView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  role: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RoleView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  removeRole: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  changeRole: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['RolePermissionsInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RoleView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  startSession: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewSessionInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SessionView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  useSignInLink: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['SignInLinkSecretInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SessionView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  endSession: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  signInOptions: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SignInOptionsView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  startOidcSignIn: {
    parameters: {
      query?: {
        /** @description A path of ours to end on. The default is `/`. */
        next?: string;
        /** @description The workspace. Someone who is in several is asked. */
        workspace?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      303: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  finishOidcSignIn: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      303: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  connections: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConnectionPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  createConnection: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ConnectionInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConnectionView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  checkAddress: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ServerInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AddressCheckView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  connection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConnectionView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  removeConnection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  changeConnection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ConnectionChangeInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConnectionView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  refreshConnection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConnectionView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  reconnectConnection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConnectionView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  connectionTools: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description Only tools in this state. */
        state?: 'unconfirmed' | 'confirmed' | 'changed' | 'missing';
        /** @description Only tools that an agent has, or with false that none has. */
        granted?: boolean;
        /** @description Only usable tools, or with false those set aside or missing. */
        available?: boolean;
        /** @description Only the tool of this name. */
        name?: string;
        /** @description Only the tool that agents know by this name. */
        agentName?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ToolPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  changeTool: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        name: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ToolChangeInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ToolView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  confirmTools: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ConfirmationInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConfirmationView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  myConnection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MyConnectionView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  changeMyConnection: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['MyConnectionInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MyConnectionView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  disconnectMe: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  beginVendorSignIn: {
    parameters: {
      query: {
        /** @description The member who asked for the link. */
        member: string;
        /** @description A first sign-in of theirs that is under way. */
        account?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      302: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  askVendorSignIn: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SignInLinkView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  finishVendorSignIn: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      302: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  vendorClientMetadata: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  presets: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PresetPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  agents: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  createAgent: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['AgentInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  agent: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  removeAgent: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  changeAgent: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['AgentChangeInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  grants: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['GrantPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  grantTools: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['GrantInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  revokeTools: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['RevocationInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  agentPolicy: {
    parameters: {
      query?: {
        /** @description An ISO time or an event's position. The default is now. */
        at?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AgentPolicyView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  agentChanges: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ChangesView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  agentApplied: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AppliedView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  publishAgent: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PublishInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PublishedView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  republishAgents: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['RepublishInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RepublishedView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  keys: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KeyPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  issueKey: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['KeyInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NewKeyView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  revokeKey: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        keyId: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  issuePass: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PassInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PassView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  calls: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description Only calls with this status. */
        status?:
          | 'refused'
          | 'waiting'
          | 'approved'
          | 'running'
          | 'succeeded'
          | 'failed'
          | 'denied'
          | 'expired'
          | 'cancelled'
          | 'outcome_unknown';
        /** @description Only calls that wait for this. */
        waitingFor?: 'review' | 'consent' | 'code';
        /** @description Only this agent's calls. */
        agent?: string;
        /** @description Only this connection's calls. */
        connection?: string;
        /** @description Only calls made for this person. */
        person?: string;
        /** @description Only calls of this tool. */
        tool?: string;
        /** @description Which come first. The default is `newest`. */
        order?: 'newest' | 'oldest';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  requestCall: {
    parameters: {
      query?: never;
      header?: {
        /** @description Makes a retry safe. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['CallInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallView'];
        };
      };
      /** @description The call has not ended yet */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  call: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  approveCall: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NoteInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  denyCall: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NoteInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  resolveCall: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ResolveInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  consentToCall: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ConsentInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  enterCode: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['CodeInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  cancelCall: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CallView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  plans: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description Only plans with this status. */
        status?: 'waiting' | 'approved' | 'denied' | 'expired' | 'used';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PlanPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  submitPlan: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PlanInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PlanView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  plan: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PlanView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  approvePlan: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PlanView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  denyPlan: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PlanView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  statistics: {
    parameters: {
      query?: {
        /** @description How many hours to cover, this one included. The default is 24. */
        hours?: number;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['StatisticsView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  rules: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description An agent's id: only its own rules and the workspace's. */
        agent?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RulePage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  addRule: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['RuleInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SavedRuleView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  rule: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RuleView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  replaceRule: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['RuleInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SavedRuleView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  removeRule: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  stops: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description Also the stops that have been lifted. */
        lifted?: boolean;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['StopPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  stopCalls: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['StopInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['StopView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  stop: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['StopView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  liftStop: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  backtest: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['BacktestInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BacktestView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  dryRun: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['DryRunInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DryRunView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  advice: {
    parameters: {
      query?: {
        /** @description An ISO date or time. The default is 30 days ago. */
        since?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdviceView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  usage: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['UsageView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  approveCalls: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['VerdictsInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['VerdictsView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  denyCalls: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['VerdictsInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['VerdictsView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  events: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EventPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  timeline: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description A tool, by the name that agents use. */
        tool?: string;
        /** @description An agent's id. */
        agent?: string;
        /** @description A connection's id. */
        connection?: string;
        /** @description A member's id, or the random id that the log has for a visitor. */
        person?: string;
        /** @description Your own id for a visitor. */
        visitor?: string;
        /** @description Only from this ISO time or date on. */
        from?: string;
        /** @description Only up to this ISO time, or to the end of this date in UTC. */
        to?: string;
        /** @description Whether the request of each call is listed. The default is true. */
        calls?: boolean;
        /** @description Which come first. The default is `oldest`. */
        order?: 'oldest' | 'newest';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TimelineEventPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  callExplanation: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ExplanationView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  pastState: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description A `grant` is a tool as one agent has it, and a `tool` is one as its connection has it. */
        kind?: 'agent' | 'grant' | 'connection' | 'tool' | 'member' | 'rule' | 'stop' | 'workspace';
        /** @description Only this agent, connection, member, rule or stop. */
        id?: string;
        /** @description Only this tool, by the name that agents use. */
        tool?: string;
        /** @description An ISO time or an event's position. The default is now. */
        at?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FactPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  difference: {
    parameters: {
      query: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description A `grant` is a tool as one agent has it, and a `tool` is one as its connection has it. */
        kind?: 'agent' | 'grant' | 'connection' | 'tool' | 'member' | 'rule' | 'stop' | 'workspace';
        /** @description Only this agent, connection, member, rule or stop. */
        id?: string;
        /** @description Only this tool, by the name that agents use. */
        tool?: string;
        /** @description An ISO time or an event's position. */
        from: string;
        /** @description An ISO time or an event's position. The default is now. */
        to?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FactChangePage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  auditKey: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AuditKeyView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  checkpoint: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CheckpointView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  exportLog: {
    parameters: {
      query?: {
        /** @description `jsonl`, the default, can be verified. `csv` is for spreadsheets. */
        format?: 'jsonl' | 'csv';
        /** @description Only from this ISO time or date on. */
        from?: string;
        /** @description Only up to this ISO time, or to the end of this date in UTC. */
        to?: string;
        /** @description Whether it holds each call's arguments. */
        arguments?: boolean;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  auditSettings: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AuditSettingsView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  changeAuditSettings: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['AuditSettingsInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AuditSettingsView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  erase: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ErasureInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ErasureView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  channels: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ChannelPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  addChannel: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ChannelInput'];
      };
    };
    responses: {
      /** @description Success */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ChannelView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  channel: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ChannelView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  removeChannel: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  changeChannel: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ChannelChangeInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ChannelView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  rotateChannelSecret: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ChannelView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  deliveries: {
    parameters: {
      query?: {
        /** @description The most items to return. The default is 100. */
        limit?: number;
        /** @description The `next` of the page before. */
        after?: string;
        /** @description Only this channel's deliveries. */
        channel?: string;
        /** @description Only deliveries with this status. */
        status?: 'pending' | 'delivered' | 'failed';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeliveryPage'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  delivery: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeliveryView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  retryDelivery: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeliveryView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  testChannel: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeliveryView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  configuration: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConfigurationView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  planConfiguration: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ConfigurationInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConfigurationPlanView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  applyConfiguration: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ConfigurationInput'];
      };
    };
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConfigurationPlanView'];
        };
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
  metrics: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Success */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description A refusal */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemView'];
        };
      };
    };
  };
}
