export const origin = 'http://127.0.0.1:4480';
export const source = { name: 'django-helpdesk', version: '2.6.1', licence: 'BSD-3-Clause', homepage: 'https://github.com/django-helpdesk/django-helpdesk' };
export const pause = 600;

export async function signIn(page) {
  await page.goto('/login/');
  await page.fill('[name=username]', 'dana');
  await page.fill('[name=password]', 'demo');
  await page.keyboard.press('Enter');
  await page.waitForURL(url => !url.pathname.includes('login'));
}

export async function tour(page, capture) {
  const visit = async (screen, path, prepare) => {
    await page.goto(path);
    await prepare?.();
    await page.waitForTimeout(900);
    await capture(screen);
  };
  await visit('dashboard', '/dashboard/');
  await visit('tickets', '/tickets/');
  await visit('filters', '/tickets/', () => page.getByRole('button', { name: 'Filters' }).click());
  await visit('ticket', '/tickets/1/', async () => {
    await page.getByRole('tab', { name: 'Respond' }).click();
    await page.getByRole('button', { name: 'Actions' }).click();
  });
  await visit('new-ticket', '/tickets/submit/');
  await visit('edit-ticket', '/tickets/4/edit/');
  await visit('settings', '/settings/', () => page.locator('.dropdown-toggle', { hasText: 'dana' }).click());
  await visit('ignored', '/ignore/');
  await visit('ignore-address', '/ignore/add/');
  await visit('reports', '/reports/');
}
