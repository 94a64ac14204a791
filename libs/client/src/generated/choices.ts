// Written by `npm run generate` from the OpenAPI document. Do not edit.

export const CHOICES = {
  authType: ['none', 'bearer', 'header', 'query', 'basic', 'oauth'],
  callStatus: [
    'refused',
    'waiting',
    'approved',
    'running',
    'succeeded',
    'failed',
    'denied',
    'expired',
    'cancelled',
    'outcome_unknown',
  ],
  effect: ['deny', 'hold', 'allow'],
  group: ['lookup', 'note', 'route', 'content', 'message', 'state'],
  mode: ['supervised', 'guarded', 'autonomous', 'custom'],
  toolState: ['unconfirmed', 'confirmed', 'changed', 'missing'],
} as const;
