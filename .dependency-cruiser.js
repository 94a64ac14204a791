/** Lowest first. A library imports only from the layers before its own. */
const LAYERS = [
  ['policy', 'text', 'client'],
  ['json', 'runtime', 'proof'],
  ['admission'],
  ['database', 'api', 'traces'],
  ['event-log', 'vault', 'vendors'],
  ['workspaces'],
  ['connections'],
  ['agents'],
  ['calls'],
  ['rules'],
  ['audit', 'notifications', 'configuration', 'backup'],
  ['gateway', 'graphql', 'metrics'],
  ['builder'],
];

const layering = LAYERS.flatMap((layer, index) =>
  layer.map((library) => ({
    name: `${library}-imports-downward`,
    comment: 'Imports point one way: apps, features, storage and vendors, policy.',
    severity: 'error',
    from: { path: `^libs/${library}/` },
    to: {
      path: '^(apps|libs|dist)/',
      pathNot: `^(dist/)?libs/(${[library, ...LAYERS.slice(0, index).flat()].join('|')})/`,
    },
  })),
);

export default {
  forbidden: [
    ...layering,
    {
      name: 'through-the-index',
      comment: 'Another library or app is reached by its name, such as #policy, never by a path.',
      severity: 'error',
      from: { path: '^((?:apps|libs)/[^/]+)/' },
      to: { path: '^(apps|libs)/', pathNot: '^$1/' },
    },
    {
      name: 'policy-is-pure',
      comment: 'The offline verifier runs the same rule, so it needs no framework and no I/O.',
      severity: 'error',
      from: { path: '^libs/policy/', pathNot: '\\.spec\\.ts$' },
      to: {
        path: '(^|/)(@nestjs|typeorm|pg|undici|fastify)/|^(node:)?(fs|net|https?|child_process)',
      },
    },
    {
      name: 'no-cycles',
      comment: 'A cycle makes the order of loading matter. Types alone may refer to each other.',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'resolvable', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: '(^|/)node_modules/|^dist/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
    },
  },
};
