export const origin = 'http://127.0.0.1:4500';
export const source = { name: 'qBittorrent', version: '4.5.2', licence: 'GPL-3.0-or-later', homepage: 'https://www.qbittorrent.org' };
export const pause = 800;

// Loopback needs no password. This forgets the last filter, hides the time in the rows' names, and takes the pointer off the File menu.
export async function signIn(page) {
  await page.addInitScript("localStorage.clear(); localStorage.setItem('column_added_on_visible_torrentsTableDiv', '0')");
  page.on('domcontentloaded', () => page.mouse.move(800, 10).catch(() => {}));
}

export async function tour(page, capture) {
  const settle = async screen => {
    await page.waitForTimeout(1500);
    await capture(screen);
  };
  const menu = name => page.locator('#desktopNavbar').getByText(name, { exact: true });
  await page.goto('/');
  await menu('File').hover();
  await settle('file-menu');
  await page.locator('#torrentsTableDiv').getByText('Sintel', { exact: true }).click({ button: 'right' });
  await settle('torrent-menu');
  await page.goto('/');
  await menu('Edit').hover();
  await settle('edit-menu');
  await page.click('#preferencesButton');
  for (const tab of ['Downloads', 'Connection', 'Speed', 'Bittorrent', 'RSS', 'WebUI']) {
    await page.click(`#Pref${tab}Link`);
    await settle(tab.toLowerCase());
  }
  await page.goto('/upload.html');
  await settle('upload');
}
