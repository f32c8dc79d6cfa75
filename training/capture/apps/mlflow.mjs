export const origin = 'http://127.0.0.1:4220';
export const source = { name: 'MLflow', version: '3.18.2', licence: 'Apache-2.0', homepage: 'https://mlflow.org' };

export async function tour(page, capture) {
  const settle = async screen => {
    await page.waitForTimeout(3000);
    await capture(screen);
  };
  const open = async (path, text) => {
    await page.goto(`/#/${path}`);
    await page.getByText(text).first().waitFor({ timeout: 120_000 });
  };
  const press = name => page.getByRole('button', { name, exact: true }).first().click();
  await open('experiments', 'fraud-detection');
  await page.locator('[data-component-id="mlflow.assistant.chat_panel.close"]').click();
  await page.getByText('Model training', { exact: true }).click();
  await open('experiments', 'fraud-detection');
  await page.getByRole('row', { name: /fraud-detection/ }).getByRole('checkbox').check();
  await settle('experiments');
  await press('Create');
  await settle('new-experiment');
  await page.keyboard.press('Escape');
  await open('experiments/1/runs', 'random-forest');
  await settle('runs');
  await page.getByRole('button', { name: /^Sort/ }).click();
  await settle('sort-menu');
  await page.reload();
  await page.getByRole('link', { name: 'random-forest' }).click();
  await settle('run');
  await open('models', 'fraud-model');
  await press('Try it now');
  await settle('models');
  await open('models/churn-model', 'Version 3');
  await settle('model');
  await open('settings', 'Theme preference');
  await settle('settings');
  await page.getByRole('link', { name: 'Webhooks' }).click();
  await page.getByRole('button', { name: /Create webhook/i }).first().click();
  await settle('new-webhook');
}
