export const origin = 'http://127.0.0.1:4440';
export const source = { name: 'phpLiteAdmin', version: '1.9.8.2', licence: 'GPL-3.0-or-later', homepage: 'https://www.phpliteadmin.org' };

export async function signIn(page) {
  await page.goto('/index.php');
  await page.fill('[name=password]', 'demo');
  await page.press('[name=password]', 'Enter');
  await page.getByRole('link', { name: 'Vacuum' }).waitFor();
}

export async function tour(page, capture) {
  for (const [screen, query] of [
    ['database', 'view=structure'], ['rows', 'table=plants&action=row_view'], ['columns', 'table=plants&action=column_view'],
    ['insert', 'table=plants&action=row_create'], ['search', 'table=plants&action=table_search'], ['export', 'view=export'],
    ['drop', 'table=scratch&action=table_drop'], ['rename', 'table=orders_old&action=table_rename'],
  ]) {
    await page.goto(`/index.php?database=data/nursery.db&${query}`);
    await capture(screen);
  }
}
