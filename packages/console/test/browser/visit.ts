import { afterAll, beforeAll } from 'vitest';
import { consoleOn, listen } from '../support';
import { launch } from './chromium';

/** Starts one browser for the tests of a file. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  }, 600_000);
  afterAll(() => browser?.close());

  async function newPage(scene, view) {
    const page = await browser.newPage(view);
    scene.defer(() => page.close());
    return page;
  }

  /** Opens the console. `faults` gets script errors, breaches of the policy and requests to elsewhere. */
  async function visit(scene, hash, { client, view, ...options } = {}) {
    const handler = consoleOn(scene, client ?? (await scene.connect()), {
      allowWrites: true,
      ...options,
    });
    const server = await listen(scene, handler.node);
    const page = await newPage(scene, view);
    const faults = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('dialog', () => faults.push('an alert'));
    page.on(
      'console',
      (line) => /Content Security|Trusted/.test(line.text()) && faults.push(line.text()),
    );
    page.on('request', (each) => each.url().startsWith(server.origin) || faults.push(each.url()));
    const go = (to) => page.goto(`${server.origin}/ops/redis${to}`);
    await go(hash);
    const dialog = page.getByRole('dialog');
    const button = (name, within = page) => within.getByRole('button', { name, exact: true });
    return {
      ...server,
      page,
      dialog,
      faults,
      button,
      go,
      text: () => page.locator('body').innerText(),
      sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
      follow: (name) => page.getByRole('link', { name, exact: true }).first().click(),
      /** Waits for the row of a table that has all these texts. */
      row: (...texts) =>
        texts
          .reduce((rows, hasText) => rows.filter({ hasText }), page.getByRole('row'))
          .first()
          .waitFor(),
      async find(text) {
        await page.getByLabel('Find', { exact: true }).fill(text);
        await page.keyboard.press('Enter');
      },
      async confirm(name) {
        await button(name).first().click();
        await button(name, dialog).click();
        await dialog.waitFor({ state: 'hidden' });
      },
    };
  }

  return { visit, newPage };
}
