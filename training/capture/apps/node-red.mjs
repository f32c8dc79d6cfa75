export const origin = 'http://127.0.0.1:4310';
export const source = { name: 'Node-RED', version: '4.1.18', licence: 'Apache-2.0', homepage: 'https://nodered.org' };

export async function tour(page, capture) {
  const settle = () => page.waitForTimeout(1500);
  const shoot = async screen => {
    await settle();
    await capture(screen);
  };
  const act = action => page.evaluate(name => globalThis.RED.actions.invoke(name), action);
  const press = async selector => {
    await page.click(selector);
    await settle();
  };

  await page.goto('/');
  await page.locator('#log').waitFor({ timeout: 120_000 });
  await settle();
  await page.click('#red-ui-header-button-sidemenu');
  await shoot('main-menu');
  await page.click('#red-ui-header-button-sidemenu');

  await act('core:show-user-settings');
  await shoot('settings');
  await press('#node-dialog-ok');

  for (const [id, screen] of [['poll', 'inject-node'], ['route', 'switch-node'], ['table', 'csv-node'], ['log', 'debug-node']]) {
    await page.evaluate(node => globalThis.RED.editor.edit(globalThis.RED.nodes.node(node)), id);
    await shoot(screen);
    await press('#node-dialog-cancel');
  }

  await act('core:show-export-dialog');
  await shoot('export');
  await press('#red-ui-clipboard-dialog-cancel');

  await act('core:show-import-dialog');
  await shoot('import');
  await press('#red-ui-clipboard-dialog-cancel');

  await act('core:show-debug-tab');
  await page.click('#red-ui-header-button-deploy-options');
  await shoot('deploy-menu');
}
