/** Opens the page that `end2end/harness` builds, on the demo's origin. */
export async function openHarness(page, query = '') {
  await page.route('**/harness/**', route => route.fulfill({ path: new URL(`../../target${new URL(route.request().url()).pathname}`, import.meta.url).pathname }));
  await page.route('**/harness.html*', route => route.fulfill({
    contentType: 'text/html',
    body: '<!doctype html><link rel="icon" href="data:,"><script type="module">import init, { mount } from "/harness/harness.js"; await init(); mount()</script>',
  }));
  await page.goto(`/harness.html${query}`);
}
