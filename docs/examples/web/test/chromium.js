// Headless Chromium. CHROMIUM names it if it is not on the PATH.
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

const OFFLINE = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
];

/** A browser with one page, and a list that gathers the page's errors. */
export async function launch() {
    const executablePath =
        process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim();
    const browser = await chromium.launch({
        executablePath,
        args: [...OFFLINE, '--enable-unsafe-swiftshader'],
    });
    const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
    page.setDefaultTimeout(180_000);
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    return { browser, page, problems };
}

/** With no GPU a frame is slow, so the page draws one only when `drawFrame(milliseconds)` is called. */
export const holdFrames = (page) =>
    page.addInitScript(() => {
        const waiting = [];
        let time = 0;
        window.requestAnimationFrame = (callback) => waiting.push(callback);
        window.drawFrame = (milliseconds = 0) => {
            time += milliseconds;
            for (const callback of waiting.splice(0)) callback(time);
        };
    });
