export const origin = 'http://127.0.0.1:4210';
export const source = { name: 'DokuWiki', version: '2022-07-31a', licence: 'GPL-2.0-only', homepage: 'https://www.dokuwiki.org' };
export const pause = 700;

export async function signIn(page) {
  await page.goto('/doku.php?id=start&do=login');
  await page.fill('[name=u]', 'nora');
  await page.fill('[name=p]', 'demo');
  await page.getByRole('button', { name: 'Log In' }).click();
  await page.waitForLoadState('networkidle');
}

export async function tour(page, capture) {
  const visit = async (screen, query) => {
    await page.goto(`/doku.php?${query}`, { waitUntil: 'networkidle' });
    await capture(screen);
  };
  await page.context().clearCookies();
  await visit('login', 'id=start&do=login');
  await signIn(page);
  await visit('page', 'id=start');
  await visit('editor', 'id=start&do=edit');
  await visit('revisions', 'id=start&do=revisions');
  await visit('subscriptions', 'id=start&do=subscribe');
  await visit('media', 'id=start&do=media');
  await visit('profile', 'id=start&do=profile');
  await visit('admin', 'id=start&do=admin');
  await visit('users', 'id=start&do=admin&page=usermanager');
  await visit('permissions', 'id=start&do=admin&page=acl');
}
