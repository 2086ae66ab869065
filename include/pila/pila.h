/* Pila: very many rigid bodies, in 2D and 3D. This header includes all the others.
 *
 * Names that start with `pila3_` are 3D, `pila2_` 2D, and `pila_` shared. The 2D world lies in the
 * x-y plane; one comment covers a call and its twin.
 *
 * A struct with a `cookie` must start from its `_default()` function, which is what lets it gain
 * fields later; one that did not is refused. Calls that take a const world may run on several
 * threads at once. Units are metres, kilograms, seconds and radians unless a world says otherwise;
 * axes are right-handed; a pose is that of the shape's origin. Velocities are in world axes, and
 * are those of a dynamic body's centre of mass, and of any other body's origin. */
#ifndef PILA_PILA_H
#define PILA_PILA_H

#include <pila/body.h>
#include <pila/character.h>
#include <pila/clock.h>
#include <pila/common.h>
#include <pila/events.h>
#include <pila/geometry.h>
#include <pila/instances.h>
#include <pila/interpolate.h>
#include <pila/joint.h>
#include <pila/limits.h>
#include <pila/query.h>
#include <pila/save.h>
#include <pila/settings.h>
#include <pila/shape.h>
#include <pila/snapshot.h>
#include <pila/solve.h>
#include <pila/stats.h>
#include <pila/surface.h>
#include <pila/world.h>

#endif
