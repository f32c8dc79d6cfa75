export const origin = 'http://127.0.0.1:4430';
export const source = { name: 'Shaarli', version: '0.12.1', licence: 'Zlib', homepage: 'https://github.com/shaarli/Shaarli' };

export async function signIn(page) {
  await page.goto('/login');
  await page.fill('#login-form [name=login]', 'ines');
  await page.fill('#login-form [name=password]', 'demo');
  await page.press('#login-form [name=password]', 'Enter');
  await page.waitForURL('/');
}

export async function tour(page, capture) {
  for (const [screen, path] of [
    ['bookmarks', '/'], ['tagged', '/?searchtags=howto'], ['edit', '/admin/shaare/3'], ['tools', '/admin/tools'], ['configure', '/admin/configure'],
    ['manage-tags', '/admin/tags'], ['tag-list', '/tags/list'], ['plugins', '/admin/plugins'], ['export', '/admin/export'], ['import', '/admin/import'],
  ]) {
    await page.goto(path);
    await page.waitForTimeout(400);
    await capture(screen);
  }
}
