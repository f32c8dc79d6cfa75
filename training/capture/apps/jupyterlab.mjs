export const origin = 'http://127.0.0.1:4300';
export const source = { name: 'JupyterLab', version: '4.7.0', licence: 'BSD-3-Clause', homepage: 'https://jupyter.org' };

export async function tour(page, capture) {
  const shoot = async screen => {
    await page.waitForTimeout(2000);
    // The root breadcrumb's tooltip is the server's own directory.
    await page.locator('.jp-BreadCrumbs [title*="usher-apps"]').evaluateAll(crumbs => crumbs.forEach(crumb => crumb.setAttribute('title', '~/work')));
    await capture(screen);
  };
  // Commands that open a dialog resolve only when it closes, so they are not awaited.
  const run = async (command, args = {}) => {
    await page.evaluate(([id, options]) => void globalThis.jupyterapp.commands.execute(id, options), [command, args]);
    await page.waitForTimeout(2000);
  };
  const menu = async (name, screen) => {
    await page.getByRole('menuitem', { name, exact: true }).click();
    await shoot(screen);
    await page.keyboard.press('Escape');
  };

  page.setDefaultTimeout(90_000);
  await page.goto('/lab?token=demo-token');
  await page.locator('.jp-LauncherCard').first().waitFor();
  await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
  await page.goto('/lab');
  await page.locator('.jp-LauncherCard').first().waitFor();
  await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
  await shoot('launcher');

  await run('docmanager:open', { path: 'forecast.ipynb' });
  await run('docmanager:open', { path: 'churn.ipynb' });
  await page.locator('.jp-Notebook:visible .jp-CodeCell .cm-content').first().click();
  await shoot('notebook');
  await menu('View', 'view-menu');
  await menu('Run', 'run-menu');
  await menu('Settings', 'settings-menu');

  await run('kernelmenu:restart');
  await shoot('restart-dialog');
  await page.getByRole('button', { name: 'Cancel' }).click();

  await page.locator('.jp-DirListing-item', { hasText: 'sales.csv' }).click({ button: 'right' });
  await shoot('file-menu');
  await page.keyboard.press('Escape');

  await page.locator('.jp-Notebook:visible .jp-CodeCell .cm-content').first().click();
  await run('documentsearch:startWithReplace', { searchText: 'revenue' });
  await run('running:show-panel');
  await shoot('find-and-running');

  await run('application:toggle-left-area');
  await run('settingeditor:open', { query: 'File Browser' });
  await page.locator('.jp-PluginList-entry[data-id="@jupyterlab/filebrowser-extension:browser"]').click();
  await shoot('file-browser-settings');
}
