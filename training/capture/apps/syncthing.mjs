export const origin = 'http://127.0.0.1:4120';
export const source = { name: 'Syncthing', version: '2.0.15', licence: 'MPL-2.0', homepage: 'https://syncthing.net' };

export async function tour(page, capture) {
  const settle = async screen => {
    await page.waitForTimeout(1500);
    await capture(screen);
  };
  const click = async selector => {
    await page.locator(`${selector} >> visible=true`).first().click();
    // Panels and dialogs slide open, and a click during the slide can miss.
    await page.waitForTimeout(1000);
  };
  const home = async () => {
    await page.goto('/');
    await page.waitForTimeout(3000);
  };

  await home();
  await click('button:has-text("Documents")');
  await click('button:has-text("Work laptop")');
  await settle('dashboard');

  await click('a.dropdown-toggle:has-text("Actions")');
  await settle('actions-menu');

  await click('a[ng-click="showSettings()"]');
  await settle('settings-general');
  await click('a[href="#settings-gui"]');
  await settle('settings-gui');
  await click('a[href="#settings-connections"]');
  await settle('settings-connections');

  await home();
  await click('button:has-text("Documents")');
  await click('button[ng-click^="editFolderExisting"]');
  await click('a[href="#folder-sharing"]');
  await settle('folder-sharing');
  await click('a[href="#folder-advanced"]');
  await settle('folder-advanced');

  await home();
  await click('button:has-text("Add Folder")');
  await settle('add-folder');

  await home();
  await click('button:has-text("Work laptop")');
  await click('button[ng-click^="editDeviceExisting"]');
  await click('a[href="#device-sharing"]');
  await settle('device-sharing');
  await click('a[href="#device-advanced"]');
  await settle('device-advanced');
}
