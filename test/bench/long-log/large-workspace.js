import { catalog, groupOf, writeTool } from '../catalog.js';
import { inParallel, range } from '../load.js';
import { figure, print } from '../report.js';
import { nowMs } from '../statistics.js';

const [toolsEach, grantsEach] = [200, 20];
const names = catalog(toolsEach).map(({ name }) => name);
let grown;

/** Adds the agents and tools to the long log, once. Returns a lookup tool by each agent's name. */
export function growWorkspace(bench) {
  return (grown ??= grow(bench));
}

async function grow({ countersign, past, vendor, agents, tools, calls }) {
  const { api } = countersign;
  await past.growTo(calls);
  const slugs = range(Math.ceil(tools / toolsEach)).map((index) => `s${index}`);
  await inParallel(slugs, 4, async (slug) => {
    const { url } = await vendor.serve({ size: toolsEach, edition: slug });
    await api.connect({ slug, url }, groupOf);
  });
  const wanted = range(agents).map((index) => {
    const first = (Math.floor(index / slugs.length) * grantsEach) % toolsEach;
    const grant = {
      connection: slugs[index % slugs.length],
      tools: names.slice(first, first + grantsEach),
    };
    return { name: `Agent ${index}`, grants: [grant] };
  });
  const start = nowMs();
  await api.post('/configuration/apply', {
    configuration: { version: 1, agents: wanted },
    publish: true,
  });
  print(
    `The large workspace has ${figure(agents)} agents, ${figure(tools)} tools and ${figure(calls)} past calls. Applying and publishing the agents took ${figure(nowMs() - start)} ms.`,
  );
  return new Map(
    wanted.map(({ name, grants: [grant] }) => [
      name,
      `${grant.connection}__${grant.tools.find((tool) => tool !== writeTool)}`,
    ]),
  );
}
