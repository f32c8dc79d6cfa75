export const origin = 'http://127.0.0.1:4450';
export const source = { name: 'PostfixAdmin', version: '3.3.13', licence: 'GPL-2.0-or-later', homepage: 'https://github.com/postfixadmin/postfixadmin' };

export async function signIn(page) {
  await page.goto('/login.php');
  await page.fill('[name=fUsername]', 'root@harbor.example');
  await page.fill('[name=fPassword]', 'demo');
  await page.press('[name=fPassword]', 'Enter');
  await page.waitForURL('/main.php');
}

export async function tour(page, capture) {
  const visit = async (screen, path) => {
    await page.goto(path);
    await capture(screen);
  };
  await visit('home', '/main.php');
  await visit('domains', '/list.php?table=domain');
  await visit('addresses', '/list-virtual.php?domain=harbor.example');
  await visit('new-mailbox', '/edit.php?table=mailbox&domain=harbor.example');
  await visit('edit-domain', '/edit.php?table=domain&edit=marina.example');
  await visit('new-alias', '/edit.php?table=alias&domain=harbor.example');
  await visit('vacation', '/vacation.php?username=carlos@harbor.example');
  await visit('fetchmail', '/edit.php?table=fetchmail');
  await page.goto('/list.php?table=admin');
  await page.locator('.dropdown-toggle', { hasText: 'Virtual List' }).click();
  await capture('admins');
}
