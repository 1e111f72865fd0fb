import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

function onPath() {
  return ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
}

/** Chromium has too many libraries to be unpacked without root, as the other programs are. */
function install() {
  const apt = process.getuid() === 0 ? ['apt-get'] : ['sudo', '-n', 'apt-get'];
  const options = { stdio: ['ignore', 'ignore', 'inherit'] };
  console.log("Installing Debian's Chromium. To use your own, set CHROMIUM_BIN.");
  for (const words of ['update', 'install -y --no-install-recommends chromium fonts-dejavu-core']) {
    const [file, ...args] = [...apt, ...words.split(' ')];
    execFileSync(file, args, {
      ...options,
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  }
  return onPath();
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM_BIN ?? onPath() ?? install(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
    ],
  });
}
