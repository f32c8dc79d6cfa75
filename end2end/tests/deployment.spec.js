// What a real deployment puts around an app.
import { expect, test } from '../support/demo.js';
import { openHarness } from '../support/harness.js';

test('a strict Content-Security-Policy with a nonce blocks nothing', async ({ demo, page }) => {
  await page.route(/:\d+\/(claims)?$/, async route => {
    const response = await route.fetch(), [, nonce] = (await response.text()).match(/<script[^>]* nonce="([^"]+)"/);
    const policy = `default-src 'self'; script-src 'strict-dynamic' 'nonce-${nonce}' 'wasm-unsafe-eval'; style-src 'self' 'nonce-${nonce}'`;
    await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': policy } });
  });
  await demo.open();
  await expect(page.locator('.usher-chat')).toHaveCSS('display', 'flex');
  await demo.ask('Turn on compact layout');
  expect(await demo.settings()).toEqual({ compact_layout: 'true' });
});

test('under a base path, each of Usher\'s requests has the base and the host\'s headers', async ({ demo, page, context, baseURL }) => {
  // Chromium takes a page that a test serves for a public one.
  await context.grantPermissions(['local-network-access']);
  await demo.open();
  await page.goto('about:blank');
  const sent = [];
  page.on('request', request => request.resourceType() === 'fetch' && !request.url().includes('/harness/') && sent.push(request));
  // A proxy that takes the base off.
  await page.route('**/desk/**', async route => route.fulfill({
    response: await route.fetch({ url: route.request().url().replace('/desk', ''), headers: { ...await route.request().allHeaders(), origin: baseURL } }),
  }));
  await page.addInitScript(() => {
    window.WebSocket = new Proxy(window.WebSocket, { construct: (Socket, args) => new Socket((window.socketArguments = args)[0].replace('/desk', ''), args[1]) });
  });
  await openHarness(page, '?deployed');
  await demo.ask('Turn on wrap lines');
  await page.getByRole('switch', { name: 'Allow outside agents' }).click();
  await expect(page.locator('[data-usher-presence=connected]')).toBeVisible();
  const [address, protocols] = await page.evaluate(() => window.socketArguments);
  expect(new URL(address).pathname).toBe('/desk/gateway/tab/socket');
  expect([...new Set(sent.map(request => new URL(request.url()).pathname))]).toEqual(expect.arrayContaining(['/desk/api/usher/decisions', '/desk/gateway/tab/request', '/desk/settings']));
  for (const request of sent) expect(request.headers(), request.url()).toMatchObject({ authorization: 'Bearer t0ken', 'x-csrf-token': 'c5rf' });
  expect(protocols).toContain(`headers.${Buffer.from('authorization:Bearer t0ken').toString('hex')}`);
  // A request may still be on its way through the proxy.
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
