import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export const WIDE = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };

// The headless shell is the same engine without the browser's own interface, at far less CPU.
export const chromiumPath = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

export function launchBrowser() {
  if (!chromiumPath) throw new Error('This needs Chromium on PATH: apt-get install chromium');
  return chromium.launch({ executablePath: chromiumPath });
}

/**
 * A new window, signed in as the holder of `api`'s token if it has one. `page.faults` collects
 * uncaught errors, breaches of the content security policy, and requests to other origins.
 */
export async function openWindow(browser, { origin, token }, options = {}) {
  const context = await browser.newContext({
    baseURL: origin,
    viewport: WIDE,
    locale: 'en-US',
    ...options,
  });
  context.setDefaultTimeout(20_000);
  if (token)
    await context.request.post('/v1/sessions', { data: { token }, failOnStatusCode: true });
  const page = await context.newPage();
  page.faults = [];
  const isOurs = () => page.url().startsWith(origin);
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on('console', (message) => {
    if (/Content Security Policy|Trusted/.test(message.text())) page.faults.push(message.text());
  });
  page.on('request', (request) => {
    if (isOurs() && !request.isNavigationRequest() && !request.url().startsWith(origin))
      page.faults.push(`Loaded ${request.url()}`);
  });
  page.press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  page.follow = (name) => page.getByRole('link', { name }).first().click();
  page.field = (label) => page.getByLabel(label, { exact: true });
  page.sees = (text, within = page) =>
    within.getByText(text).filter({ visible: true }).first().waitFor();
  page.dialog = () => page.getByRole('dialog').last();
  return page;
}
