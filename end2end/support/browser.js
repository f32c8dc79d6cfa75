import { execFileSync } from 'node:child_process';

/** Options for the system's Chromium: the one named by `CHROMIUM`, or the one on `PATH`. */
export const launchOptions = () => ({
  executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});
