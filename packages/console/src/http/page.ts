import { hash } from 'node:crypto';

// The build puts in the bundles of `page/`.
declare const PAGE_SCRIPT: string;
declare const PAGE_STYLE: string;

const [script, style] = [PAGE_SCRIPT, PAGE_STYLE];
const sourceOf = (text: string): string => `'sha256-${hash('sha256', text, 'base64')}'`;

/** Only our own script and style run, and they can reach nothing but this origin. */
export const PAGE_POLICY: string = [
  "default-src 'none'",
  `script-src ${sourceOf(script)}`,
  `style-src ${sourceOf(style)}`,
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

export function pageOf(allowWrites: boolean): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>x-redis console</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<body data-writes="${allowWrites}">
<noscript>The console needs JavaScript.</noscript>
<script>${script}</script>`;
}
