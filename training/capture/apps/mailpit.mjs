export const origin = 'http://127.0.0.1:4100';
export const source = { name: 'Mailpit', version: '1.30.1', licence: 'MIT', homepage: 'https://mailpit.axllent.org' };

export async function tour(page, capture) {
  const settle = async screen => {
    await page.waitForTimeout(1500);
    await capture(screen);
  };
  const button = name => page.getByRole('button', { name }).first();

  await page.goto('/');
  await page.getByText('Lunch on Friday?').first().waitFor();
  await settle('inbox');

  await page.getByText('Lunch on Friday?').first().click({ modifiers: ['Control'] });
  await page.getByText('Ten bulbs to plant now').first().click({ modifiers: ['Control'] });
  await settle('selection');

  await page.goto('/search?q=tag:Billing');
  await settle('search');

  await page.getByText('Invoice 2041 is overdue').first().click();
  await settle('message');

  await button(/Download/).click();
  await settle('download-menu');
  await page.keyboard.press('Escape');

  await page.getByRole('tab', { name: /HTML Check/ }).click();
  await settle('html-check');

  await page.goto('/');
  await page.locator('[data-bs-target="#SettingsModal"]:visible').first().click();
  await settle('settings');

  await page.goto('/');
  await button('Tags').click();
  await page.locator('[data-bs-target="#EditTagsModal"]:visible').first().click();
  await settle('edit-tags');

  await page.goto('/');
  await button(/Delete all/).click();
  await settle('confirm-delete');
}
