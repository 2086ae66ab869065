// Pila for three.js: a world in WebAssembly, whose `update` fills InstancedMeshes. The build joins
// the files of src/ into pila.js, and their types into pila.d.ts.
export { PilaError } from './bridge.js';
export { Character } from './character.js';
export { Shape } from './shapes.js';
export { World } from './world.js';

/**
 * @typedef {import('./bodies.js').Body} Body
 * @typedef {import('./bodies.js').BodyOptions} BodyOptions
 * @typedef {import('./bodies.js').BodyState} BodyState
 * @typedef {import('./bodies.js').BodyType} BodyType
 * @typedef {import('./character.js').CharacterOptions} CharacterOptions
 * @typedef {import('./events.js').BodyEvent} BodyEvent
 * @typedef {import('./events.js').Contact} Contact
 * @typedef {import('./events.js').Events} Events
 * @typedef {import('./events.js').Hit} Hit
 * @typedef {import('./events.js').JointBreak} JointBreak
 * @typedef {import('./geometry.js').GeometryOptions} GeometryOptions
 * @typedef {import('./joints.js').Axis} Axis
 * @typedef {import('./joints.js').AxisOptions} AxisOptions
 * @typedef {import('./joints.js').Joint} Joint
 * @typedef {import('./joints.js').JointOptions} JointOptions
 * @typedef {import('./joints.js').JointState} JointState
 * @typedef {import('./queries.js').CastHit} CastHit
 * @typedef {import('./queries.js').Filter} Filter
 * @typedef {import('./shapes.js').HeightFieldOptions} HeightFieldOptions
 * @typedef {import('./shapes.js').Part} Part
 * @typedef {import('./shapes.js').ShapeOptions} ShapeOptions
 * @typedef {import('./shapes.js').TriangleMeshOptions} TriangleMeshOptions
 * @typedef {import('./values.js').Numbers} Numbers
 * @typedef {import('./world.js').Frame} Frame
 * @typedef {import('./world.js').Settings} Settings
 */
