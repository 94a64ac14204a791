// Takes the README's two pictures of the console. Given a folder, it puts every screen there
// instead, wide and on a phone: node scripts/screenshots.js FOLDER [light|dark] [SCREEN...]
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launchBrowser, openWindow, PHONE, WIDE } from '../test/console/browser.js';
import { screensOf, visit } from '../test/console/screens.js';
import { startShowcase } from '../test/console/showcase.js';

const [folder, colorScheme = 'light', ...only] = process.argv.slice(2);
const images = fileURLToPath(new URL('../docs/images', import.meta.url));

const browser = await launchBrowser();
const showcase = await startShowcase({ DATABASE_URL: undefined });
const screens = screensOf(showcase);

async function shoot(screen, path, options) {
  const viewer = showcase[screen.as ?? 'owner'] ?? showcase.owner.as();
  const page = await openWindow(browser, viewer, { colorScheme, ...options });
  await visit(page, screen);
  await page.waitForFunction(() => !document.querySelector('.decision [aria-disabled]'));
  await page.screenshot({ path });
  await page.context().close();
}

try {
  if (folder)
    for (const name of only.length > 0 ? only : Object.keys(screens)) {
      await shoot(screens[name], join(folder, `${name}.png`), { viewport: WIDE });
      await shoot(screens[name], join(folder, `${name}.phone.png`), { viewport: PHONE });
    }
  else {
    const sharp = (height) => ({ viewport: { width: 1200, height }, deviceScaleFactor: 2 });
    await shoot(screens['queue-call'], join(images, 'queue.png'), sharp(810));
    await shoot(screens.connection, join(images, 'connection.png'), sharp(720));
  }
} finally {
  await Promise.all([browser.close(), showcase.stop()]);
}
