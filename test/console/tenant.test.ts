import { expect, it, onTestFinished } from 'vitest';
import { startReceiver } from '../support/receiver.js';
import { goTo, settled } from './browser.js';
import { button, card, columnOf, confirm, describeInBrowser, link, textOf, useConsole } from './fixture.js';

describeInBrowser('the console, for a tenant', () => {
  const site = useConsole();

  /** A tenant with a pool of the same name. */
  async function team(name: string, hosts: number) {
    await site.addPool(name, hosts);
    await site.admin.tenants.apply({ name, pools: [{ name }] });
    return {
      principal: { role: 'tenant', tenant: name } as const,
      claim: (claim: string, count: number, more = {}) =>
        site.admin.claims.create({ tenant: name, pool: name, name: claim, count, ...more }),
      get: (id: string) => site.admin.claims.get({ id }),
    };
  }

  it('adds a Slack channel, sees it switched off, and switches it on', async () => {
    const receiver = await startReceiver();
    onTestFinished(receiver.stop);
    const chat = await team('chat', 1);
    const page = await site.signIn(chat.principal, '/subscriptions');
    await button(page, 'Add a Slack channel').click();
    await confirm(page, { Name: 'alerts', URL: receiver.urlOf('in') });
    await columnOf(page, 2).toEqual(['Active']);
    await button(page, 'Test').click();
    await confirm(page);
    await textOf(page.locator('body')).toContain('The receiver of alerts answered 204');

    receiver.behaviours.set('in', () => 410);
    await chat.claim('web', 1);
    await site.admin.hosts.maintain({ name: 'chat-1', reason: 'firmware' });
    await textOf(card(page, 'All subscriptions')).toMatch(/Disabled.*answered 410/);
    receiver.behaviours.delete('in');
    await button(page, 'Switch on').click();
    await confirm(page);
    await columnOf(page, 2).toEqual(['Active']);
    await expect.poll(() => receiver.at('in').filter(({ text }) => text.includes('firmware'))).toHaveLength(2);
    await button(page, 'Delete').click();
    await confirm(page);
    await textOf(card(page, 'All subscriptions')).toContain('No subscriptions');
  });

  it('reboots a host, shows the outcome, and says why it cannot be reinstalled', async () => {
    const hung = await team('hung', 1);
    await site.admin.pools.apply({ name: 'hung', power: true });
    await hung.claim('node', 1);
    const page = await site.signIn(hung.principal, '/hosts/hung-1');
    await button(card(page, 'Power'), 'Reboot').click();
    await confirm(page);
    await textOf(card(page, 'Power')).toContain('It waits to be rebooted');
    const { id, power } = await site.admin.hosts.get({ name: 'hung-1' });
    await site.admin.hosts.powered({ id, powerId: power!.id, failure: 'the BMC did not answer' });
    await textOf(card(page, 'Power')).toMatch(/It could not be rebooted .*: the BMC did not answer/);

    await button(card(page, 'Power'), 'Reinstall').click();
    await button(page.getByRole('dialog'), 'Reinstall').click();
    await textOf(page.getByRole('dialog')).toContain('no provisioner sets up the hosts of pool hung');
  });

  it('counts matching hosts as the form is filled in, and then claims, grows, renews and releases', async () => {
    const ml = await team('ml', 6);
    const page = await site.signIn(ml.principal, '/claims');
    await link(page, 'New claim').click();
    const preview = textOf(card(page, 'What it would get'));
    await preview.toContain('6 hosts match in pool ml 6 free');
    await page.getByLabel('Selector').fill('rack in (r1');
    await preview.toContain('selector');
    await page.getByLabel('Selector').fill('rack in (r1)');
    await page.getByLabel('Count').fill('5');
    await preview.toMatch(/4 hosts match.*It cannot be met/);
    await page.getByLabel('Count').fill('2');
    await preview.toContain('4 free It would get 2 hosts at once');
    expect((await site.admin.claims.list({ tenant: 'ml' })).items).toEqual([]);

    await page.getByLabel('Name', { exact: true }).fill('train');
    await page.getByLabel('Lease').fill('1h');
    await button(page, 'Create claim').click();
    await columnOf(card(page, 'Hosts')).toHaveLength(2);
    const id = page.url().split('/').at(-1)!;
    expect(await ml.get(id)).toMatchObject({ name: 'train', count: 2, selector: 'rack in (r1)', lease: '1h' });

    await button(page, 'Grow').click();
    await confirm(page, { 'Hosts in all': '3' });
    await columnOf(card(page, 'Hosts')).toHaveLength(3);
    await button(page, 'Renew').click();
    await page.getByLabel('Lease, from now').fill('5m');
    await textOf(page.getByRole('dialog')).toContain('sooner than its present end');
    await page.getByRole('dialog').getByRole('button', { name: 'Renew' }).click();
    await textOf(page.getByRole('dialog')).toContain('would end it sooner');
    await confirm(page, { 'Lease, from now': '7d' });
    expect(Date.parse((await ml.get(id)).expiresAt!) - Date.now()).toBeGreaterThan(6 * 86_400_000);

    await button(page, 'Release').click();
    await textOf(page.getByRole('dialog')).toContain('ml gives up 3 hosts');
    expect((await ml.get(id)).phase).toBe('Bound');
    await confirm(page);
    await textOf(card(page, 'Hosts')).toContain('It holds no hosts any more');
    expect((await ml.get(id)).phase).toBe('Released');
  });

  it('says why a claim waits, until it is served', async () => {
    const ci = await team('ci', 2);
    await ci.claim('first', 1);
    await ci.claim('second', 2);
    const page = await site.signIn(ci.principal, '/claims');
    await textOf(card(page, 'Queue')).toMatch(/second .*needs 2; 2 match; 1 is held, 1 free/);
    await site.admin.hosts.register({ name: 'ci-3', pool: 'ci' });
    await textOf(card(page, 'Queue')).toContain('No claim waits');
    await columnOf(page, 2).toEqual(['Bound', 'Bound']);
  });

  it('gives up only the host that was agreed to, and nothing if the claim has changed meanwhile', async () => {
    const db = await team('db', 4);
    const { id, hosts } = await db.claim('main', 3);
    const page = await site.signIn(db.principal, `/claims/${id}`);
    await button(page, 'Give up').first().click();
    await textOf(page.getByRole('dialog')).toContain(`Give up ${hosts[0]!.name}?`);
    await confirm(page);
    expect((await db.get(id)).hosts).toEqual(hosts.slice(1));

    await columnOf(card(page, 'Hosts')).toHaveLength(2);
    await button(page, 'Release').click();
    await site.admin.claims.update({ id, count: 3 });
    await expect.poll(() => page.locator('tbody code').count()).toBe(3);
    await button(page.getByRole('dialog'), 'Release').click();
    await textOf(page.getByRole('dialog')).toContain('It has changed since you were asked');
    expect((await db.get(id)).hosts).toHaveLength(3);
  });

  it('renews a lease that is about to end', async () => {
    const lab = await team('lab', 1);
    await site.admin.pools.apply({ name: 'lab', leaseGrace: '1h' });
    await lab.claim('demo', 1, { lease: '1s' });
    const page = await site.signIn(lab.principal, '/attention');
    await textOf(card(page, 'Leases about to end')).toContain('demo');
    const staff = await site.signIn({ role: 'operator' }, '/attention');
    await textOf(card(staff, 'Leases about to end')).toContain('This takes its tenant or an admin.');
    await button(page, 'Renew demo').click();
    await confirm(page, { 'Lease, from now': '1h' });
    await textOf(page.getByRole('main')).toContain('Nothing needs attention');
  });

  it('works by keyboard alone, where one Enter too many gives up nothing', async () => {
    const keys = await team('keys', 1);
    const page = await site.signIn(keys.principal);
    const { keyboard } = page;
    const focused = () => page.evaluate(`(e => e.labels?.[0] ?? e)(document.activeElement).textContent.trim()`);
    async function tabTo(name: string) {
      await settled(page);
      for (let stops = 0; (await focused()) !== name; stops++) {
        expect(stops, `Tab never reached ${name}`).toBeLessThan(40);
        await keyboard.press('Tab');
      }
    }
    for (const name of ['Claims', 'New claim']) {
      await tabTo(name);
      await keyboard.press('Enter');
      await textOf(page.locator('h1')).toBe(name);
    }
    await tabTo('Name');
    await keyboard.type('typed\n');
    await textOf(page.locator('h1')).toBe('typed');
    await tabTo('Release');
    for (const key of ['Enter', 'Escape']) {
      await keyboard.press('Enter');
      await expect.poll(focused).toBe('Cancel');
      await keyboard.press(key);
      await expect.poll(focused).toBe('Release');
      await page.locator('dialog').waitFor({ state: 'detached' });
    }
    expect((await site.admin.claims.get({ tenant: 'keys', name: 'typed' })).phase).toBe('Bound');
    await keyboard.press('Enter');
    await expect.poll(focused).toBe('Cancel');
    await keyboard.press('Tab');
    await keyboard.press('Enter');
    await textOf(page.locator('.page-head')).toContain('typed Released');
  });

  it('shows nothing of another tenant', async () => {
    const mine = await team('mine', 2);
    await site.admin.tenants.apply({ name: 'rival', pools: [{ name: 'mine' }] });
    await mine.claim('ours', 1, { hostNames: ['mine-1'] });
    const theirs = await site.admin.claims.create({ tenant: 'rival', pool: 'mine', name: 'secret' });
    const page = await site.signIn(mine.principal);
    const pages = {
      Fleet: '1 held',
      Hosts: 'mine-1',
      Claims: 'ours',
      Events: 'Claim ours got mine-1',
      Holders: 'Still held',
      Snapshot: 'mine-1',
      Usage: 'host-hours in all',
    };
    for (const [name, own] of Object.entries(pages)) {
      await link(page.getByRole('navigation'), name).click();
      await textOf(page.locator('h1')).toBe(name);
      await textOf(page.getByRole('main')).toContain(own);
      await settled(page);
      expect(await page.content()).not.toMatch(/rival|secret|mine-2|role="alert"/);
    }
    await goTo(page, `/claims/${theirs.id}`);
    await textOf(page.getByRole('alert')).toContain('Not found');
    await goTo(page, `/hosts/${theirs.hosts[0]!.id}`);
    await textOf(page.getByRole('main')).toMatch(/mine does not hold this host.*No holding matches/);
  });

  it('previews a growth that must wait, gives up one host meanwhile, and cancels it', async () => {
    const web = await team('web', 3);
    const { id } = await web.claim('front', 3);
    const page = await site.signIn(web.principal, '/claims/Front');
    const [dialog, outcomes] = [page.getByRole('dialog'), page.locator('.outcomes')];
    await button(page, 'Grow').click();
    await confirm(page, { 'Hosts in all': '3' });
    await textOf(outcomes).toContain('Nothing has changed');
    await button(page, 'Grow').click();
    await dialog.getByLabel('Hosts in all').fill('9');
    await textOf(dialog).toContain('would hold 3 of 9');
    await confirm(page);
    await textOf(page.locator('.page-head')).toContain('3 of 9 hosts');
    await button(page, 'Give up').first().click();
    await confirm(page);
    await textOf(page.locator('.page-head')).toContain('2 of 8 hosts');
    await button(page, 'Cancel growth').click();
    await confirm(page);
    await textOf(outcomes).toContain('front holds 2 hosts.');
    await button(page, 'Cancel growth').waitFor({ state: 'detached' });

    await button(page, 'Add lease').click();
    await confirm(page, { 'Lease, from now': '2h' });
    await button(page, 'Shorten lease').click();
    await confirm(page, { 'Lease, from now': '1h' });
    await textOf(outcomes).toContain('The lease of front is shortened');
    await textOf(card(page, 'Request')).toContain('Lease 1h');
    await button(page, 'Release').click();
    await site.admin.claims.update({ id, lease: '1ms' });
    await expect.poll(async () => (await web.get(id)).phase).toBe('Released');
    await confirm(page);
    await textOf(outcomes).toContain('front had already ended: its lease ran out.');
    await goTo(page, '/claims/front');
    await textOf(page.getByRole('main')).toMatch(/Requested Ended front Released 2 web .* UTC .* UTC/);
  });

  it('shows the lease and the rules of a class beforehand, and keeps the form for Back', async () => {
    const hpc = await team('hpc', 2);
    const { admin } = site;
    await admin.pools.apply({ name: 'hpc', maxLease: '3d' });
    await admin.classes.apply({ tenant: 'hpc', name: 'short', selector: 'rack=r1', lease: '8h' });
    await admin.tenants.apply({ name: 'lender' });
    await admin.classes.apply({ tenant: 'lender', name: 'elsewhere', pool: 'default', shared: true });
    await hpc.claim('taken', 1);
    const page = await site.signIn(hpc.principal, '/claims/new');
    const preview = textOf(card(page, 'What it would get'));
    await preview.toMatch(/at once, until .* Lease 3d, the longest that the pool gives/);
    await expect.poll(() => page.getByLabel('Class').locator('option').allInnerTexts()).toEqual(['None', 'hpc/short']);
    await page.getByLabel('Class').selectOption('hpc/short');
    await preview.toContain('8h, set by the class');
    await textOf(card(page, 'Rules of the class')).toContain('rack=r1');
    for (const [name, told] of [
      ['taken', 'already has a claim named taken'],
      ['Not valid', 'name: must be lower-case'],
      ['mine', 'It would get 1 host'],
    ] as const) {
      await page.getByLabel('Name', { exact: true }).fill(name);
      await preview.toContain(told);
    }
    await page.getByLabel('Count').fill('0');
    await preview.toContain('count: must be at least 1');

    await goTo(page, '/claims/taken');
    await button(page, 'Renew').click();
    expect(await page.getByLabel('Lease, from now').inputValue()).toBe('3d');
    await page.goBack();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await page.getByLabel('Name', { exact: true }).inputValue()).toBe('mine');
  });

  it('lists the queue in order of service, and corrects a waiting claim', async () => {
    const qa = await team('qa', 1);
    await qa.claim('holder', 1);
    const { id } = await qa.claim('a-typo', 1, { selector: 'rakc=r1' });
    await qa.claim('b-low', 1);
    await qa.claim('c-high', 1, { priority: 1 });
    const page = await site.signIn(qa.principal, '/claims');
    const queue = expect.poll(() => card(page, 'Queue').getByRole('link').allInnerTexts());
    await queue.toEqual(['c-high', 'b-low', 'a-typo']);
    await button(page, 'Edit').first().click();
    await confirm(page, { Selector: 'rack=r1', 'Lease, from binding': '1d' });
    await queue.toEqual(['c-high', 'a-typo', 'b-low']);
    expect(await qa.get(id)).toMatchObject({ selector: 'rack=r1', lease: '1d' });
  });

  it('says what a release waits for, and offers no command that only an admin may run', async () => {
    const far = await team('far', 1);
    await site.admin.clusters.apply({ name: 'edge' });
    await site.admin.tenants.apply({
      name: 'far',
      pools: [{ name: 'far' }],
      namespaces: [{ cluster: 'edge', namespace: 'far' }],
    });
    const { id } = await far.claim('job', 1);
    await site.admin.hosts.maintain({ name: 'far-1', reason: 'new fans' });
    const page = await site.signIn(far.principal, `/claims/${id}`);
    await textOf(page.getByRole('main')).toContain('In maintenance: far-1 (new fans)');
    await site.admin.claims.release({ id });
    await textOf(page.getByRole('main')).toContain('It waits for the agent in edge/far');
    await goTo(page, '/attention');
    await textOf(card(page, 'Stuck releases')).toMatch(/has not let go. Ask an admin.$/);
  });
});
