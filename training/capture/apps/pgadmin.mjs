export const origin = 'http://127.0.0.1:4340';
export const source = { name: 'pgAdmin', version: '9.18', licence: 'PostgreSQL', homepage: 'https://www.pgadmin.org' };

export async function tour(page, capture) {
  const shoot = async screen => {
    await page.waitForTimeout(2500);
    await capture(screen);
  };
  const node = name => page.locator('.file-entry .file-name').getByText(name, { exact: true }).first();
  const expand = async name => {
    await node(name).dblclick();
    await page.waitForTimeout(3000);
  };
  const choose = async (menu, item) => {
    await page.getByRole('button', { name: menu, exact: true }).click();
    await page.getByRole('menuitem', { name: item }).first().click();
  };
  const tab = name => page.getByRole('tab', { name, exact: true }).last().click();
  const close = () => page.locator('button[data-test="Close"]:visible').last().click();

  page.setDefaultTimeout(60_000);
  await page.goto('/browser/');
  // The shortcut does nothing until the object tree has loaded.
  await node('Servers').waitFor();
  await page.waitForTimeout(5000);
  await page.getByText('Add New Server').click();
  await tab('Connection');
  await shoot('register-server');
  await close();

  await expand('Servers');
  if (!(await node('Databases').isVisible())) await expand('Shop');
  await expand('Databases');
  await node('postgres').click();
  await page.waitForTimeout(3000);
  await page.getByRole('button', { name: 'Tools', exact: true }).click();
  await shoot('tools-menu');
  await page.keyboard.press('Escape');

  await choose('Tools', 'Backup...');
  await shoot('backup');
  await tab('Data Options');
  await shoot('backup-data');
  await close();

  await choose('Tools', 'Maintenance...');
  await shoot('maintenance');
  await close();

  await node('postgres').click({ button: 'right' });
  await shoot('database-menu');
  await page.keyboard.press('Escape');

  await expand('Databases');
  await expand('Login/Group Roles');
  await node('analyst').click();
  await page.waitForTimeout(2000);
  await choose('Object', 'Properties...');
  await tab('Privileges');
  await shoot('role-privileges');
  await tab('Definition');
  await shoot('role-definition');
  await close();

  await choose('File', 'Preferences');
  await shoot('preferences');
}
