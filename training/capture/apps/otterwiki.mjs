export const origin = 'http://127.0.0.1:4410';
export const source = { name: 'An Otter Wiki', version: '2.26.1', licence: 'MIT', homepage: 'https://otterwiki.com' };
export const pause = 600;

export async function signIn(page) {
  await page.goto('/-/login');
  await page.fill('#email', 'ines.duarte@example.org');
  await page.fill('#password', 'demo-demo');
  await page.press('#password', 'Enter');
  await page.waitForURL(url => !url.pathname.includes('login'));
}

export async function tour(page, capture) {
  const visit = async (screen, path, then) => {
    await page.goto(path);
    await then?.();
    await page.waitForTimeout(700);
    await capture(screen);
  };
  await visit('page-menu', '/Compost', () => page.locator('.navbar [data-toggle=dropdown]').last().click());
  await visit('editor', '/Compost/edit');
  await visit('history', '/Compost/history');
  await visit('attachments', '/Compost/attachments');
  await visit('rename', '/Compost/rename');
  await visit('settings', '/-/settings');
  await visit('users', '/-/admin/user_management');
  await visit('permissions', '/-/admin/permissions_and_registration');
  await visit('sidebar', '/-/admin/sidebar_preferences');
  await visit('application', '/-/admin');
}
