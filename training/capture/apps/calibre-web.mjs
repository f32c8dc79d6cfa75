export const origin = 'http://127.0.0.1:4330';
export const source = { name: 'Calibre-Web', version: '0.6.27', licence: 'GPL-3.0-or-later', homepage: 'https://github.com/janeczku/calibre-web' };

export async function tour(page, capture) {
  const visit = async (path, screen, prepare) => {
    await page.goto(path);
    await page.waitForTimeout(1000);
    if (prepare) {
      await prepare();
      await page.waitForTimeout(1000);
    }
    await capture(screen);
  };

  await visit('/login', 'login');
  await page.fill('#username', 'admin');
  await page.fill('#password', 'Demo-password1');
  await page.keyboard.press('Enter');
  await page.waitForURL('/');

  await visit('/', 'books');
  await visit('/book/3', 'book', () => page.click('#add-to-shelf'));
  await visit('/admin/book/4', 'edit-book');
  await visit('/advsearch', 'advanced-search');
  await visit('/me', 'profile');
  await visit('/admin/view', 'admin');
  await visit('/admin/user/new', 'new-user');
  await visit('/admin/config', 'features', () => page.getByText('Feature Configuration').click());
  await visit('/admin/config', 'security', () => page.getByText('Security Settings').click());
  await visit('/admin/mailsettings', 'email-server');
}
