// Makes and shares Bullet's shapes.
#include "engines/bullet_shapes.h"

#include <BulletCollision/CollisionShapes/btUniformScalingShape.h>
#include <LinearMath/btConvexHullComputer.h>

namespace {

// Bullet adds its margin outside a hull's points, so the faces are first moved in by as much.
btConvexShape *make_hull(const scene_geometry &geometry) {
    const btScalar margin = 0.02f, most_of_inner_radius = 0.25f;
    btConvexHullComputer core;
    btScalar moved = core.compute(&geometry.corners[0].x, sizeof(pila_vec3),
                                  static_cast<int>(geometry.count), margin, most_of_inner_radius);
    auto *hull = new btConvexHullShape;
    for (int i = 0; i < core.vertices.size(); i++)
        hull->addPoint(core.vertices[i] - to_bullet(geometry.centre), false);
    hull->setMargin(moved + geometry.radius);
    hull->recalcLocalAabb();
    return hull;
}

// The base class multiplies the inertia by the scale, where it takes the square.
struct ScaledHull final : btUniformScalingShape {
    using btUniformScalingShape::btUniformScalingShape;
    void calculateLocalInertia(btScalar mass, btVector3 &inertia) const override {
        getChildShape()->calculateLocalInertia(mass, inertia);
        inertia *= getUniformScalingFactor() * getUniformScalingFactor();
    }
};

btCollisionShape *make_primitive(const scene_body &body) {
    if (body.shape == SCENE_BOX) return new btBoxShape(to_bullet(body.half));
    if (body.shape == SCENE_SPHERE) return new btSphereShape(body.radius);
    if (body.shape == SCENE_CYLINDER)
        return new btCylinderShape(to_bullet(scene_body_extent(&body)));
    return new btCapsuleShape(body.radius, 2 * body.half_height);
}

} // namespace

btCollisionShape *BulletShapes::keep(btCollisionShape *shape) {
    return owned.emplace_back(shape).get();
}

BulletShape BulletShapes::get_convex(const scene_body &body) {
    btTransform frame = btTransform::getIdentity();
    if (body.shape != SCENE_HULL) return {keep(make_primitive(body)), frame};
    btConvexShape *&hull = hulls[body.geometry];
    if (!hull) keep(hull = make_hull(*body.geometry));
    frame.setOrigin(to_bullet(body.geometry->centre) * body.scale);
    return {body.scale == 1 ? hull : keep(new ScaledHull(hull, body.scale)), frame};
}

BulletShape BulletShapes::make_compound(const scene_body &body) {
    auto *compound = new btCompoundShape;
    keep(compound);
    std::vector<btScalar> volumes;
    for (size_t i = 0; i < scene_body_count_parts(&body); i++) {
        scene_body part = scene_body_part(&body, i);
        BulletShape child = get_convex(part);
        compound->addChildShape(to_bullet(part.motion) * child.frame, child.shape);
        volumes.push_back(scene_body_volume(&part, 3));
    }
    btTransform frame;
    btVector3 inertia;
    compound->calculatePrincipalAxisTransform(volumes.data(), frame, inertia);
    for (int i = 0; i < compound->getNumChildShapes(); i++)
        compound->updateChildTransform(i, frame.inverse() * compound->getChildTransform(i));
    return {compound, frame, inertia / scene_body_volume(&body, 3)};
}

BulletShape BulletShapes::get_compound(const scene_body &body) {
    std::pair key(body.geometry, body.scale);
    auto found = compounds.find(key);
    return found != compounds.end() ? found->second : compounds[key] = make_compound(body);
}

// Bullet reads the scene's own arrays.
BulletShape BulletShapes::get_mesh(const scene_body &body) {
    const scene_geometry &geometry = *body.geometry;
    if (geometry.triangle_count == 0) return {keep(new btEmptyShape), btTransform::getIdentity()};
    btBvhTriangleMeshShape *&mesh = meshes[&geometry];
    if (!mesh) {
        triangles.push_back(std::make_unique<btTriangleIndexVertexArray>(
            static_cast<int>(geometry.triangle_count), reinterpret_cast<int *>(geometry.indices),
            3 * sizeof(int), static_cast<int>(geometry.count), &geometry.corners[0].x,
            sizeof(pila_vec3)));
        bool fits_small_nodes = geometry.triangle_count < 1 << (31 - MAX_NUM_PARTS_IN_BITS);
        keep(mesh = new btBvhTriangleMeshShape(triangles.back().get(), fits_small_nodes));
    }
    btVector3 scale(body.scale, body.scale, body.scale);
    return {body.scale == 1 ? mesh : keep(new btScaledBvhTriangleMeshShape(mesh, scale)),
            btTransform::getIdentity()};
}

BulletShape BulletShapes::centre_on(const BulletShape &shape, const btVector3 &centre) {
    auto *shifted = new btCompoundShape;
    btTransform frame(shape.frame.getBasis(), centre);
    shifted->addChildShape(frame.inverseTimes(shape.frame), shape.shape);
    return {keep(shifted), frame};
}

BulletShape BulletShapes::get(const scene_body &body) {
    if (body.shape == SCENE_SURFACE) return get_mesh(body);
    BulletShape shape = body.shape == SCENE_COMPOUND ? get_compound(body) : get_convex(body);
    if (!body.details || body.type != PILA_BODY_DYNAMIC) return shape;
    btVector3 centre = to_bullet(body.details->centre);
    btScalar rounding = 1e-4f * to_bullet(scene_body_extent(&body)).length();
    return centre.distance(shape.frame.getOrigin()) > rounding ? centre_on(shape, centre) : shape;
}
