export const origin = 'http://127.0.0.1:4130';
export const source = { name: 'Datasette', version: '0.65.2', licence: 'Apache-2.0', homepage: 'https://datasette.io' };

export async function tour(page, capture) {
  const visit = async (screen, path) => {
    await page.goto(path);
    await capture(screen);
  };

  await visit('database', '/bookshop');
  await visit('books', '/bookshop/books');
  await visit('facets', '/bookshop/orders?_facet=status&_facet=customer&status=shipped');

  await page.goto('/bookshop/authors');
  await page.locator('th.col-country svg').click();
  await page.waitForTimeout(500);
  await capture('column-menu');

  await visit('sql', `/bookshop?sql=${encodeURIComponent('select title, price from books where price < :max_price')}&max_price=8`);
  await visit('add-author', '/bookshop/add_author');
  await visit('edit-table', '/-/edit-schema/bookshop/books');
  await visit('create-table', '/-/edit-schema/bookshop/-/create');
}
