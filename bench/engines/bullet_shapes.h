// A scene's shapes in Bullet, where a body's origin must be its centre of mass and its axes the
// principal ones.
#ifndef BENCH_ENGINES_BULLET_SHAPES_H
#define BENCH_ENGINES_BULLET_SHAPES_H

#include "scenes/scene.h"

#include <btBulletDynamicsCommon.h>

#include <map>
#include <memory>
#include <vector>

inline btVector3 to_bullet(pila_vec3 v) { return {v.x, v.y, v.z}; }
inline pila_vec3 from_bullet(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

inline btTransform to_bullet(const scene_motion &motion) {
    const pila_quat &q = motion.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w).normalized(), to_bullet(motion.position));
}

struct BulletShape {
    btCollisionShape *shape;
    btTransform frame;                   // of Bullet's shape, in the axes of the scene's
    btVector3 compound_inertia{0, 0, 0}; // for each kilogram; Bullet's own is that of the bounds
};

// Owns the shapes. Bodies share a hull or a mesh at any scale, and a compound at the same scale.
class BulletShapes {
  public:
    BulletShape get(const scene_body &body);

  private:
    btCollisionShape *keep(btCollisionShape *shape);
    BulletShape get_convex(const scene_body &body);
    BulletShape get_mesh(const scene_body &body);
    BulletShape get_compound(const scene_body &body);
    BulletShape make_compound(const scene_body &body);
    BulletShape centre_on(const BulletShape &shape, const btVector3 &centre);

    std::vector<std::unique_ptr<btTriangleIndexVertexArray>> triangles;
    std::vector<std::unique_ptr<btCollisionShape>> owned;
    std::map<const scene_geometry *, btConvexShape *> hulls;
    std::map<const scene_geometry *, btBvhTriangleMeshShape *> meshes;
    std::map<std::pair<const scene_geometry *, float>, BulletShape> compounds;
};

#endif
