export const origin = 'http://127.0.0.1:4200';
export const source = { name: 'Roundcube', version: '1.6.5', licence: 'GPL-3.0-or-later', homepage: 'https://roundcube.net' };

export async function tour(page, capture) {
  const settle = async screen => {
    await page.waitForLoadState('networkidle');
    await page.waitForTimeout(800);
    await capture(screen);
  };
  const visit = async (screen, query) => {
    await page.goto(`/?${query}`);
    await settle(screen);
  };
  await page.goto('/');
  await page.fill('#rcmloginuser', 'maya');
  await page.fill('#rcmloginpwd', 'demo');
  await page.click('#rcmloginsubmit');
  await page.getByText('Signed lease agreement').waitFor();
  await settle('inbox');
  await page.click('#layout-list .searchbar a.options');
  await settle('search-options');
  const message = await page.getByRole('link', { name: 'Signed lease agreement', includeHidden: true }).getAttribute('href');
  await page.goto(message);
  await settle('message');
  await page.click('#messagemenulink');
  await settle('message-menu');
  await visit('compose', '_task=mail&_action=compose');
  await visit('contacts', '_task=addressbook');
  await visit('folders', '_task=settings&_action=folders');
  await visit('preferences', '_task=settings&_action=preferences');
  // The preference forms live in frames, so each is opened by itself.
  await visit('compose-preferences', '_task=settings&_action=edit-prefs&_section=compose&_framed=1');
  await visit('server-preferences', '_task=settings&_action=edit-prefs&_section=server&_framed=1');
}
