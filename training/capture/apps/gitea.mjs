export const origin = 'http://127.0.0.1:4320';
export const source = { name: 'Gitea', version: '1.25.5', licence: 'MIT', homepage: 'https://about.gitea.com' };
export const pause = 900;

export async function signIn(page) {
  await page.goto('/user/login');
  await page.fill('#user_name', 'maya');
  await page.fill('#password', 'demo-password');
  await page.getByRole('button', { name: 'Sign In' }).click();
  await page.waitForURL('/');
}

export async function tour(page, capture) {
  const visit = async (path, screen, prepare) => {
    await page.goto(path);
    await page.waitForTimeout(1000);
    if (prepare) {
      await prepare();
      await page.waitForTimeout(1000);
    }
    await capture(screen);
  };

  await page.context().clearCookies();
  await visit('/user/login', 'sign-in');
  await signIn(page);

  await visit('/maya/storefront', 'repository');
  await visit('/maya/storefront/issues', 'issues');
  await visit('/maya/storefront/issues/1', 'issue');
  await visit('/maya/storefront/branches', 'branches');
  await visit('/maya/storefront/milestones', 'milestones');
  await visit('/maya/storefront/settings/branches/edit', 'branch-protection');
  await visit('/maya/storefront/labels', 'new-label', () => page.getByRole('button', { name: 'New Label' }).click());
  await visit('/repo/create', 'new-repository');
  await visit('/user/settings', 'profile', () => page.locator('#navbar .dropdown').last().click());
  await visit('/user/settings/appearance', 'appearance');
  await visit('/-/admin/users/2/edit', 'edit-user');
}
