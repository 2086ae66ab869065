import js from '@eslint/js';

export default [
    { ignores: ['pila.js'] },
    js.configs.recommended,
    // tsc knows the names of the browser and of Node, and reports those that are undefined.
    { rules: { 'no-undef': 'off', eqeqeq: 'error', 'prefer-const': 'error' } },
];
