export const origin = 'http://127.0.0.1:4140';
export const source = { name: 'Transmission', version: '3.00', licence: 'GPL-2.0-only OR GPL-3.0-only', homepage: 'https://transmissionbt.com' };

export async function tour(page, capture) {
  const settle = async screen => {
    await page.waitForTimeout(1200);
    await capture(screen);
  };
  const home = async () => {
    await page.goto('/transmission/web/');
    await page.getByText('Big Buck Bunny').first().waitFor();
  };
  const torrent = page.locator('.torrent_name', { hasText: 'Big Buck Bunny' });

  // Opening the preferences asks the daemon to test its port against an outside server, so that call is answered here.
  await page.route('**/rpc', route => route.request().postData()?.includes('port-test')
    ? route.fulfill({ json: { result: 'success', arguments: { 'port-is-open': false } } })
    : route.fallback());

  await home();
  await torrent.click();
  await page.click('#toolbar-inspector');
  await page.click('#inspector-tab-files');
  await settle('files');

  await home();
  await torrent.click({ button: 'right' });
  await settle('torrent-menu');

  await home();
  await page.click('#settings_menu');
  await page.getByText('Sort Transfers By').hover();
  await settle('sort-menu');

  await home();
  await page.click('#toolbar-open');
  await settle('add-torrent');

  await home();
  await page.click('#prefs-button');
  for (const tab of ['torrents', 'speed', 'peers', 'network']) {
    await page.click(`a[href="#prefs-page-${tab}"]`);
    await settle(`preferences-${tab}`);
  }
}
