export const origin = 'http://127.0.0.1:4490';
export const source = { name: 'OctoPrint', version: '1.11.8', licence: 'AGPL-3.0-only', homepage: 'https://octoprint.org' };
export const pause = 900;

export async function signIn(page) {
  // The app loads behind a cover for some seconds, so every visit waits for that to lift.
  const goto = page.goto.bind(page);
  await goto('/login/');
  await page.fill('#login-user', 'ines');
  await page.fill('#login-password', 'demo-password');
  await page.click('#login-button');
  await page.waitForSelector('#navbar');
  page.goto = async address => {
    await goto(address);
    await page.locator('#page-container-loading').waitFor({ state: 'hidden', timeout: 60_000 });
  };
}

export async function tour(page, capture) {
  const open = async (screen, selector) => {
    await page.locator(selector).first().click();
    await page.waitForTimeout(1500);
    await capture(screen);
  };
  await page.goto('/');
  await open('temperature', '#temp_link a');
  await open('control', '#control_link a');
  await open('terminal', '#term_link a');
  await open('serial', '#navbar_show_settings');
  await open('profiles', '#settings_dialog a:text-is("Printer Profiles")');
  await open('presets', '#settings_dialog a:text-is("Temperatures")');
  await open('features', '#settings_dialog a:text-is("Features")');
  await open('appearance', '#settings_dialog a:text-is("Appearance")');
  await open('users', '#settings_dialog a:text-is("Access Control")');
  await open('add-user', '#settings_dialog button:has-text("Add user")');
}
