export const origin = 'http://127.0.0.1:4420';
export const source = { name: 'sqlite-web', version: '0.8.2', licence: 'MIT', homepage: 'https://github.com/coleifer/sqlite-web' };

export async function tour(page, capture) {
  const visit = async (screen, path) => {
    await page.goto(path);
    await page.waitForTimeout(400);
    await capture(screen);
  };
  await visit('home', '/');
  await visit('structure', '/pets/');
  await visit('content', '/pets/content/');
  await visit('insert', '/owners/insert/');
  await visit('query', '/treatments/query/');
  await visit('add-column', '/pets/add-column/');
  await visit('add-index', '/owners/add-index/');
  await visit('export', '/owners/export/');
  await visit('drop-table', '/pets_backup/drop/');
}
