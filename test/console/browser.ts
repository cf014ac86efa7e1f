import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { ensureProgram } from '#devstack';

export const launch = async () => chromium.launch({ executablePath: await ensureProgram('chromium') });

export interface Visit {
  page: Page;
  /** Every URL that the browser has asked for. */
  urls: string[];
  /** Uncaught errors, and what the content security policy has blocked. */
  problems: string[];
}

/** Opens a URL in a browser profile of its own. */
export async function visit(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<Visit> {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  context.setDefaultTimeout(60_000);
  const urls: string[] = [];
  const problems: string[] = [];
  context.on('request', (request) => urls.push(request.url()));
  context.on('weberror', (error) => problems.push(error.error().message));
  context.on('console', (message) => {
    // The browser also reports each refusal of the API, which a page shows by itself.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      problems.push(message.text());
  });
  // A loaded page can send a request past its first route, so interception is on from the start. Later routes hold at once.
  await context.route('**/v1/**', (route) => route.fallback());
  const page = await context.newPage();
  await page.goto(url);
  return { page, urls, problems };
}

/** Goes to another page as a link does, without loading the console again. */
export const goTo = (page: Page, path: string) => page.evaluate(`history.pushState(null, '', ${JSON.stringify(path)})`);

/** Waits until the page has a heading and nothing on it is loading. */
export async function settled(page: Page) {
  await page.locator('h1').waitFor();
  await page.locator('.loading, [aria-busy=true]').first().waitFor({ state: 'detached' });
}
