export const origin = 'http://127.0.0.1:4460';
export const source = { name: 'Oscar', version: '4.2.1', licence: 'BSD-3-Clause', homepage: 'https://github.com/django-oscar/django-oscar' };

export async function signIn(page) {
  await page.goto('/dashboard/login/');
  await page.fill('#id_username', 'nora@example.org');
  await page.fill('#id_password', 'demo');
  await page.keyboard.press('Enter');
  await page.waitForURL('/dashboard/');
}

export async function tour(page, capture) {
  const visit = async (screen, path, prepare) => {
    await page.goto(`/dashboard/${path}`);
    await prepare?.();
    await page.waitForTimeout(700);
    await capture(screen);
  };
  await visit('catalog-menu', '', () => page.locator('.dropdown-toggle', { hasText: 'Catalog' }).click());
  await visit('products', 'catalogue/', () => page.locator('tr', { hasText: 'Sencha' }).locator('.dropdown-toggle').click());
  await visit('product', 'catalogue/products/5/');
  await visit('orders', 'orders/');
  await visit('order', 'orders/1002/');
  await visit('customers', 'users/');
  await visit('reviews', 'reviews/');
  await visit('voucher', 'vouchers/update/1/');
  await visit('new-range', 'ranges/create/');
  await visit('reports', 'reports/');
}
