export const origin = 'http://127.0.0.1:4110';
export const source = { name: 'Prometheus', version: '2.42.0', licence: 'Apache-2.0', homepage: 'https://prometheus.io' };

export async function tour(page, capture) {
  const settle = async screen => {
    await page.waitForTimeout(1500);
    await capture(screen);
  };

  await page.goto('/classic/graph');
  await settle('query');

  await page.goto('/classic/graph?g0.range_input=1h&g0.expr=up&g0.tab=0');
  await settle('graph');

  await page.goto('/classic/graph?g0.expr=process_open_fds&g0.tab=1&g1.expr=go_goroutines&g1.tab=1');
  await settle('two-panels');

  await page.goto('/classic/alerts');
  await settle('alerts');

  await page.getByText('Status', { exact: true }).first().click();
  await settle('status-menu');

  for (const screen of ['targets', 'rules', 'service-discovery', 'config']) {
    await page.goto(`/classic/${screen}`);
    await settle(screen);
  }
}
