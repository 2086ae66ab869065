// Serves the demo until it is interrupted. An argument names the port.
import { serve } from './server.js';

const port = process.argv[2] ?? '8080';
try {
    const { url } = await serve(Number(port));
    console.log(`The demo is at ${url} (Ctrl-C stops it)`);
} catch (error) {
    console.error(
        `Cannot serve on port ${port}: ${error instanceof Error ? error.message : error}`,
    );
    process.exitCode = 2;
}
