// Joins src/ into pila.js, and the declarations that tsc makes of it into pila.d.ts.
import { dts } from 'rollup-plugin-dts';

export default [
    { input: 'src/index.js', external: ['three'], output: { file: 'pila.js' } },
    {
        input: 'node_modules/.cache/pila/index.d.ts',
        external: ['three'],
        output: { file: 'pila.d.ts' },
        plugins: [dts({ respectExternal: true })],
    },
];
