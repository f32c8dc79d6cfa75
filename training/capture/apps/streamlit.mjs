export const origin = 'http://127.0.0.1:4240';
export const source = { name: 'Streamlit', version: '1.69.0', licence: 'Apache-2.0', homepage: 'https://streamlit.io' };

export async function tour(page, capture) {
  const settle = async screen => {
    await page.waitForTimeout(2500);
    await capture(screen);
  };
  const open = async name => {
    await page.getByRole('link', { name }).first().click();
    await page.getByRole('heading', { name }).waitFor();
  };
  await page.goto('/');
  await page.getByRole('button', { name: 'Share' }).waitFor({ timeout: 120_000 });
  await settle('rides');
  await page.getByRole('button', { name: 'Share' }).click();
  await settle('share');
  await page.keyboard.press('Escape');
  await open('New station');
  await settle('new-station');
  await open('Alerts');
  await settle('alerts');
  await page.getByTestId('stMainMenu').getByRole('button').click();
  await settle('main-menu');
  await page.keyboard.press('Escape');
  await open('Assistant');
  await settle('assistant');
  await open('Repairs');
  await settle('repairs');
  await page.getByRole('button', { name: 'Retire' }).nth(1).click();
  await settle('retire-dialog');
}
