import { expect, it } from 'vitest';
import { goTo, settled } from './browser.js';
import { button, card, describeInBrowser, link, textOf, useConsole } from './fixture.js';

const DAY_MS = 86_400_000;
const today = Date.now() - (Date.now() % DAY_MS);
const day = (days: number) => new Date(today + days * DAY_MS).toISOString();

describeInBrowser("the console's calendar", () => {
  const site = useConsole();

  it('lets a tenant pick a free window and book it, and shows others only as taken', async () => {
    const { admin } = site;
    await site.addPool('gpu', 12);
    for (const name of ['ml', 'rival']) await admin.tenants.apply({ name, pools: [{ name: 'gpu' }] });
    const theirs = { tenant: 'rival', name: 'secret', pool: 'gpu', count: 4, selector: 'rack=r1' };
    await admin.claims.create({ ...theirs, startAt: day(2), lease: '2d' });
    const period = new URLSearchParams({ pool: 'gpu', since: day(1), until: day(15) });
    const page = await site.signIn({ role: 'tenant', tenant: 'ml' }, `/calendar?${period}`);
    const cell = (rack: string, days: number) =>
      page.getByRole('group', { name: rack }).getByRole('button', { name: `${day(days).slice(0, 10)} 00:00` });

    await cell('r1', 3).click();
    await textOf(card(page, 'Timeline')).toContain('no host is free throughout');
    await textOf(card(page, 'What to select on')).toContain('r1 (4), r2 (4), r3 (4)');
    expect(await page.content()).not.toMatch(/rival|secret/);
    await cell('r2', 3).click();
    await cell('r2', 5).click();
    await textOf(card(page, 'Timeline')).toContain('up to 4 hosts free');
    await link(page, 'Book this window').click();
    await page.getByLabel('Name', { exact: true }).fill('train');
    await page.getByLabel('Count').fill('4');
    await textOf(card(page, 'What it would get')).toContain('The booking fits');
    await button(page, 'Create claim').click();
    await textOf(page.locator('.page-head')).toContain('Booked');
    expect(await admin.claims.get({ tenant: 'ml', name: 'train' })).toMatchObject({
      selector: 'rack=r2',
      startAt: day(3),
      lease: '2d6h',
    });

    await admin.hosts.quarantine({ name: 'gpu-5', reason: 'fan' });
    await textOf(page.locator('.page-head')).toContain('At risk');
    await goTo(page, `/calendar?${period}`);
    await settled(page);
    await textOf(card(page, 'Your bookings')).toContain('train At risk');
    expect(await cell('r2', 4).getAttribute('aria-label')).toContain('yours');

    await admin.hosts.maintain({ name: 'gpu-9', reason: 'new switch', from: day(7), until: day(8) });
    const staff = await site.signIn({ role: 'operator' }, '/hosts/gpu-9');
    await textOf(staff.locator('.notice')).toContain('Maintenance is planned: new switch');
  });
});
