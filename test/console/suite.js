import { chromiumPath, launchBrowser, openWindow } from './browser.js';

/** Tests that need a browser are skipped where there is none, unless REQUIRE_BROWSER is set. */
export const inBrowser = chromiumPath || process.env.REQUIRE_BROWSER ? describe : describe.skip;

/**
 * Call it within `inBrowser`. A test fails if any window had a fault while it ran. Windows close
 * after each test unless `keepsWindows`.
 */
export function useBrowser({ keepsWindows = false } = {}) {
  let browser;
  const pages = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    const opened = [...pages];
    if (!keepsWindows) await Promise.all(pages.splice(0).map((page) => page.context().close()));
    expect(opened.flatMap(({ faults }) => faults.splice(0))).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (api, path, options) => {
    const page = await openWindow(browser, api, options);
    pages.push(page);
    if (path) await page.goto(path);
    return page;
  };
}
