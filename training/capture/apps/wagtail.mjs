export const origin = 'http://127.0.0.1:4230';
export const source = { name: 'Wagtail', version: '8.1.1', licence: 'BSD-3-Clause', homepage: 'https://wagtail.org' };

export async function tour(page, capture) {
  const settle = async screen => {
    await page.waitForTimeout(1200);
    await capture(screen);
  };
  const visit = async (screen, path) => {
    await page.goto(`/admin/${path}`);
    await settle(screen);
  };
  await page.goto('/admin/login/');
  await page.fill('#id_username', 'rosa');
  await page.fill('#id_password', 'demo');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL('/admin/');
  await visit('pages', 'pages/3/');
  await page.getByRole('button', { name: /More options for .Winter menu/ }).click();
  await settle('page-menu');
  await page.goto('/admin/pages/5/edit/');
  await page.getByRole('tab', { name: 'Promote' }).click();
  await page.getByRole('button', { name: 'More actions' }).click();
  await settle('editor');
  await visit('copy-page', 'pages/5/copy/');
  await visit('documents', 'documents/');
  await page.getByRole('button', { name: 'Settings' }).click();
  await settle('settings-menu');
  await page.goto('/admin/users/');
  await page.locator('tbody input[type=checkbox]').nth(1).check();
  await settle('users');
  await visit('new-redirect', 'redirects/add/');
  await page.goto('/admin/account/');
  await page.getByRole('tab', { name: 'Notifications' }).click();
  await settle('notifications');
  await visit('account', 'account/');
}
