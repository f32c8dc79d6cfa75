export const origin = 'http://127.0.0.1:4400';
export const source = { name: 'Roundup', version: '2.6.0', licence: 'MIT AND ZPL-2.0 AND PSF-2.0', homepage: 'https://www.roundup-tracker.org' };

export async function signIn(page) {
  await page.goto('/bikes/');
  await page.fill('[name=__login_name]', 'admin');
  await page.fill('[name=__login_password]', 'demo');
  await page.getByRole('button', { name: 'Login' }).click();
  await page.getByRole('link', { name: 'Logout' }).waitFor();
}

export async function tour(page, capture) {
  const visit = async (screen, path) => {
    await page.goto(`/bikes/${path}`);
    await page.waitForTimeout(500);
    await capture(screen);
  };
  await visit('issues', '');
  await visit('issue', 'issue2');
  await visit('new-issue', 'issue?@template=item');
  await visit('search', 'issue?@template=search');
  await visit('users', 'user');
  await visit('user', 'user4');
  await visit('keywords', 'keyword?@template=item');
  await visit('queries', 'query?@template=edit');
  await page.context().clearCookies();
  await visit('signed-out', '');
}
