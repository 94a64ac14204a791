import axe from 'axe-core';
import { PHONE, WIDE } from './browser.js';
import { screensOf, visit } from './screens.js';
import { startShowcase } from './showcase.js';
import { inBrowser, useBrowser } from './suite.js';

const names = Object.keys(screensOf(new Proxy({}, { get: () => ({}) })));
const MAX_TAB_STOPS = 120;

async function violations(page) {
  const found = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return found.violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
  );
}

/** Whatever a mouse is offered, and the Tab key never comes to. Arrow keys move within radios. */
async function unreachable(page) {
  await page.evaluate(() => {
    const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body;
    const isPointed = (one) => getComputedStyle(one).cursor === 'pointer';
    const offered = [...scope.querySelectorAll('*')]
      .filter(
        (one) =>
          one.matches('a, button, input, select, textarea, summary') ||
          (isPointed(one) && !isPointed(one.parentElement)),
      )
      .map((one) => one.control ?? one)
      .filter((one) => one.checkVisibility() && !one.disabled && one !== document.activeElement);
    const keyOf = (one) => (one.type === 'radio' ? one.name : one);
    window.left = new Map(offered.map((one) => [keyOf(one), one.outerHTML]));
    addEventListener('focusin', ({ target }) => window.left.delete(keyOf(target)));
  });
  const left = () => page.evaluate(() => [...window.left.values()]);
  for (let stops = 0; stops < MAX_TAB_STOPS && (await left()).length > 0; stops += 10)
    await Promise.all(Array.from({ length: 10 }, () => page.keyboard.press('Tab')));
  return left();
}

const overflowsSideways = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('html, main, dialog')].some(
      (one) => one.scrollWidth > one.clientWidth,
    ),
  );

inBrowser('every screen', () => {
  const open = useBrowser({ keepsWindows: true });
  // One window for each viewer, which compiles the console and axe only once.
  const windows = {};
  let showcase;
  beforeAll(async () => {
    showcase = await startShowcase();
  });
  afterAll(() => showcase?.stop());

  it.each(names)(
    '%s passes axe wide and on a phone, light and dark, and works by keyboard',
    async (name) => {
      const screen = screensOf(showcase)[name];
      const { as = 'owner' } = screen;
      const page = (windows[as] ??= await open(showcase[as] ?? showcase.owner.as()));
      await page.emulateMedia({ colorScheme: 'light' });
      await page.setViewportSize(WIDE);
      await visit(page, screen);
      await page.evaluate(axe.source);
      expect(await violations(page)).toEqual([]);
      expect(await unreachable(page)).toEqual([]);

      await page.emulateMedia({ colorScheme: 'dark' });
      await page.setViewportSize(PHONE);
      expect(await violations(page)).toEqual([]);
      expect(await overflowsSideways(page)).toBe(false);
    },
  );
});
