import { chromiumPath, launchBrowser, openWindow } from '../../console/browser.js';
import { figure, printSkipped, printVerdict } from '../report.js';
import { median, percentile } from '../statistics.js';
import { fillQueue } from './waiting.js';

const targetMs = 1000;
/** Two frames at 60 a second. */
const targetFrameMs = 34;

export const title = 'The console with a large connection, and with a long queue';

/** From the start of the navigation, with an empty cache, to the frame that shows a row. */
function watchForFirstRow() {
  window.firstRowMs = new Promise((resolve) => {
    const look = () =>
      document.querySelector('.scroller .mono')
        ? resolve(performance.now())
        : requestAnimationFrame(look);
    look();
  });
}

/** Three seconds of fast scrolling, during which further pages load. Gives each frame's time. */
async function scroll() {
  const list = document.querySelector('.scroller');
  const framesMs = [];
  let last = await new Promise(requestAnimationFrame);
  while (framesMs.length < 180) {
    list.scrollTop += 100;
    const now = await new Promise(requestAnimationFrame);
    framesMs.push(now - last);
    last = now;
  }
  return framesMs;
}

function reachesRow(rows) {
  const list = document.querySelector('.scroller');
  list.scrollTop = list.scrollHeight;
  return document.querySelector(`[aria-posinset="${rows}"]`);
}

async function timeScreen(browser, api, path, rows, turns) {
  const [opensMs, framesMs] = [[], []];
  for (let turn = 0; turn < turns; turn++) {
    const page = await openWindow(browser, api);
    await page.addInitScript(watchForFirstRow);
    await page.goto(path);
    await page.waitForSelector('.scroller .mono');
    opensMs.push(await page.evaluate(() => window.firstRowMs));
    framesMs.push(...(await page.evaluate(scroll)));
    await page.waitForFunction(reachesRow, rows, { timeout: 120_000 });
    await page.evaluate(() => document.querySelector('.scroller').scrollTo(0, 0));
    framesMs.push(...(await page.evaluate(scroll)));
    await page.context().close();
  }
  return { openMs: median(opensMs), frameMs: percentile(framesMs, 95) };
}

export async function measure(bench) {
  if (!chromiumPath) return printSkipped('there is no Chromium on PATH.');
  const { countersign, vendor, waiting, turns } = bench;
  const { api } = countersign;
  const size = Math.ceil(bench.tools / 4);
  const { url } = await vendor.serve({ size, edition: 'large' });
  const connection = await api.connect({ slug: 'large', url });
  await fillQueue(bench);

  const screens = [
    [`A connection of ${figure(size)} tools`, `/connections/${connection.id}`, size],
    [`A queue of ${figure(waiting)} calls`, '/', waiting],
  ];
  const browser = await launchBrowser();
  try {
    for (const [name, path, rows] of screens) {
      const { openMs, frameMs } = await timeScreen(browser, api, path, rows, turns);
      printVerdict(
        `${name} opens in ${figure(openMs)} ms, and 95% of frames take at most ${figure(frameMs)} ms`,
        `${targetMs} ms and ${targetFrameMs} ms`,
        openMs <= targetMs && frameMs <= targetFrameMs,
      );
    }
  } finally {
    await browser.close();
  }
}
