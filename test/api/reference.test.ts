import { afterAll, expect, it, onTestFinished } from 'vitest';
import { operationNames, operations } from '#contracts';
import { describeWith } from '../../libs/devstack/testing/index.js';
import { launch, visit } from '../console/browser.js';
import { startStack } from '../support/index.js';

const stack = await startStack();
afterAll(stack.stop);
const { httpUrl } = stack.brokers[0]!;

it("serves the reference page under a policy that allows only the broker's own scripts", async () => {
  const policy = (await fetch(`${httpUrl}/docs`)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'; script-src 'self'; connect-src 'self';");
  expect(policy).toContain("frame-ancestors 'none'");
  expect((await fetch(`${httpUrl}/docs/rapidoc.d.ts`)).status).toBe(404);
});

(await describeWith('chromium'))('the reference page in a browser', () => {
  it('lists every operation, shows the fields of one, and loads nothing from another site', async () => {
    const browser = await launch();
    onTestFinished(() => browser.close());
    const { page, urls, problems } = await visit(browser, `${httpUrl}/docs`);
    const menu = page.getByRole('navigation').first();
    await menu.locator('[data-action=navigate]', { hasText: operations['claims.create'].summary }).click();
    await page.getByText('hostledger.v1.PRINCIPAL.claims.create').waitFor();
    await page.getByText('maxWait').filter({ visible: true }).first().waitFor();

    const listed = (await menu.textContent())!;
    expect(operationNames.filter((name) => !listed.includes(operations[name].summary))).toEqual([]);
    expect(urls.filter((url) => !url.startsWith(`${httpUrl}/`))).toEqual([]);
    expect(problems).toEqual([]);
  });
});
